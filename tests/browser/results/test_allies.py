"""Four a side on phones: from the table, through the report, to the histories."""

from playwright.sync_api import expect

from campaigns.management.demo.play import reloaded
from tests.browser.steps import follow, look, press
from tests.results.allied import four_a_side


def test_four_a_side_from_the_table_to_the_histories(club, device):
    battle = four_a_side(club)
    url = battle.get_absolute_url()
    ann = device(club.ann.user)
    ann.goto(url + "table/")
    amaury = ann.locator('[data-side="0"]')
    bleddyn = ann.locator('[data-side="4"]')
    ann.context.set_offline(True)
    bleddyn.get_by_role("button", name="Captured").click()
    bleddyn.get_by_role("button", name="Amaury").click()
    expect(amaury.locator("[data-honor]")).to_have_text("4")
    ann.locator('[data-side="1"]').get_by_role("button", name="Killed").click()
    ann.context.set_offline(False)
    expect(ann.locator("#signal")).to_have_text("Up to date.")
    amaury.get_by_text("Skills and army").click()
    expect(amaury.get_by_role("row", name="Knights")).to_be_visible()
    look(ann, "allied-table")

    follow(ann, "End battle")
    expect(ann.locator("#s4-captor")).to_have_value("0")
    expect(ann.locator("#s0-captor")).to_be_hidden()
    ann.get_by_role("radio", name="Amaury").check()
    ann.locator("#s1-captor").select_option(label="Odo")
    ann.get_by_role("group", name="Amaury").get_by_role("spinbutton", name="other unit").fill("2")
    expect(ann.locator("#brief-0")).to_have_text("On the field at the end · 2 deeds")
    expect(ann.locator("#preview")).to_contain_text("Credited to Odo")
    look(ann, "allied-form")
    press(ann, "Send the report")

    bob = device(club.bob.user)
    bob.goto(url)
    look(bob, "allied-card")
    press(bob, "Confirm the result")
    expect(bob.locator("form.next")).to_contain_text("Bob confirmed it. It kills Conan, so Cat must confirm it.")
    cat = device(club.cat.user)
    cat.goto(url)
    press(cat, "Confirm the result")
    expect(cat.locator("form.next")).to_have_count(0)
    assert reloaded(battle).battle.status == "confirmed"

    bob.goto(club.warlord(club.bob).get_absolute_url())
    expect(bob.locator(".tale")).to_contain_text("beside Odo, Sir Fay and Sir Gus,")
    expect(bob.locator(".tale")).to_contain_text("taken prisoner by Amaury")
    look(bob, "allied-warlord")
    bob.goto(club.url)
    look(bob, "allied-round")
