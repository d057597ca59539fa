from playwright.sync_api import expect

from tests.browser.checks import assert_sound
from tests.cast import Club


def test_the_preview_follows_each_choice_and_the_arms_are_taken(device):
    club = Club()
    page = device(club.ann.user)
    page.goto(f"{club.url}w/2/arms/")

    def pick(group, name):
        page.get_by_role("group", name=group, exact=True).get_by_role("radio", name=name).check()

    pick("Field", "gold")
    pick("Division", "Per pale")
    pick("Tincture of the division", "green")
    pick("Charge", "Lion")
    pick("Tincture of the charge", "gold")
    expect(page.locator("#preview")).to_contain_text("would vanish")
    pick("Tincture of the charge", "red")
    expect(page.locator("#preview")).to_contain_text("Per pale Or and vert, a lion rampant gules")
    page.evaluate("scrollTo(0, 0)")
    assert_sound(page)
    page.get_by_role("button", name="Bear these arms").click()
    page.wait_for_url("**/w/2/")
    assert club.warlord(club.ann).arms == "or.per-pale.vert.lion.gules.none"
