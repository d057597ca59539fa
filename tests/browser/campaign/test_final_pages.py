"""Previews, final pages and old links, as a browser shows them."""

from playwright.sync_api import expect

from campaigns.actions.campaign import ending
from campaigns.actions.seats import status
from campaigns.models import Seat
from tests.browser.steps import follow, heading, look, press
from tests.campaign.test_final_pages import undo_death
from tests.cast import Club, outcome
from tests.exports import exported
from tests.results.test_one_fate import with_great_lords
from tests.transfer.seasons import imported


def test_a_seal_made_after_the_preview_stops_the_correction_and_is_announced(device, club):
    club.fight(club.ann, club.bob)
    battle = club.arrange(club.bob, club.cat)
    page = device(club.olive.user)
    page.goto(f"{club.url}b/1/amend/")
    page.get_by_role("group", name="Bleddyn").get_by_label("Fate").select_option(label="Killed")
    page.get_by_label("Reason").fill("He died.")
    press(page, "Show what will change")
    heading(page, "What will change")
    club.seal(battle, 0)
    press(page, "Make this correction")
    expect(page.get_by_text("Nothing has been changed yet")).to_be_in_viewport()
    expect(page.get_by_text("The orders that Bleddyn sealed for it are discarded")).to_be_visible()
    look(page, "stale-preview")
    press(page, "Make this correction")
    expect(page.get_by_text("Olive corrected this result: He died.")).to_be_visible()


def test_pages_that_explain_what_has_gone(device, club):
    undo_death(club, club.fight(club.ann, club.bob, outcome(fates=("field", "killed"))).battle)
    page = device(club.bob.user)
    page.goto(f"{club.url}w/5/")
    look(page, "undone-heir")
    follow(page, "Go to Bleddyn")
    heading(page, "Bleddyn")

    club.seal(club.arrange(club.bob, club.cat), 0)
    elsewhere = imported(exported(club.campaign))
    reader = device(elsewhere.user)
    reader.goto(f"{elsewhere.campaign.get_absolute_url()}b/2/proof/")
    expect(reader.get_by_text("no longer matches")).to_be_visible()
    look(reader, "imported-proof")

    status.set_status(by=club.olive, seat=club.ann.seat, status=Seat.Status.REMOVED)
    ending.end_campaign(by=club.olive, call_off=True)
    page.goto(club.url)
    expect(page.get_by_text("Amaury takes no title")).to_be_visible()
    look(page, "passed-over")


def test_the_editor_offers_the_deeds_that_a_fate_can_pay(device, rules):
    club = Club(rules=with_great_lords(rules))
    page = device(club.olive.user)
    page.goto(f"{club.url}rules/edit/deeds/")
    page.get_by_label("Capturing the enemy warlord pays").select_option(label="Took a great lord")
    look(page, "fates")
    press(page, "Preview")
    press(page, "Save as version 2")
    assert club.campaign.rules.fates.captured == "took-lord"
