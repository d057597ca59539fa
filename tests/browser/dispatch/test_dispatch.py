from pathlib import Path

from playwright.sync_api import expect

from tests.browser.checks import assert_sound
from tests.cast import Club, outcome


def test_a_member_reads_the_dispatch_on_a_phone_and_saves_its_picture(device):
    club = Club(name="M" * 80)
    club.fight(club.seat("P" * 60, "W" * 60), club.bob, outcome(winner=1, fates=("killed", "field")))
    page = device(club.ann.user)
    page.goto(f"{club.url}r/1/")
    page.get_by_role("link", name="The dispatch").click()
    expect(page.get_by_role("heading", name="The fallen")).to_be_visible()
    assert_sound(page)
    page.get_by_role("link", name="Send it to the club").click()
    assert f"Bleddyn beat {'W' * 60}" in page.get_by_label("As text for a chat").input_value()
    with page.expect_download() as saved:
        page.get_by_role("link", name="Save the picture").click()
    assert saved.value.suggested_filename.endswith("-round-1.png")
    assert Path(saved.value.path()).read_bytes().startswith(b"\x89PNG")
