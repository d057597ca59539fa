import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_sound


@pytest.mark.sqlite
def test_a_newcomer_reaches_the_players_guide_and_reads_its_tables_on_a_phone(device):
    page = device()
    page.goto("/")
    page.get_by_role("contentinfo").get_by_role("link", name="Guides").click()
    page.get_by_role("link", name="player's guide").click()
    page.get_by_text("On this page").click()
    page.get_by_role("link", name="If something goes wrong").click()
    expect(page.get_by_role("heading", name="If something goes wrong")).to_be_in_viewport()
    assert page.locator(".scroll").evaluate_all("boxes => boxes.every(box => box.scrollWidth <= box.clientWidth)")
    assert_sound(page)
