"""A round is published with a scenario, and an objective goes from the table to the report."""

from playwright.sync_api import expect

from campaigns.actions.scenarios.introduction import set_introduction
from campaigns.queries.battles.fights import fights
from tests.browser.steps import follow, heading, look, press

OBJECTIVE = "Hold the ford at the end"


def test_a_scenario_from_the_pairings_to_the_report(device, club):
    set_introduction(by=club.olive, text="The old earl is dead, and four lords claim his **marches**.")
    page = device(club.olive.user)

    page.goto(f"{club.url}rounds/new/")
    press(page, "Show the pairings")
    page.get_by_text("A name or a scenario").click()
    page.get_by_label("Name of the round").fill("The Thaw")
    page.get_by_label("Scenario", exact=True).select_option(label="The Ford")
    press(page, "Publish round 1")
    page.goto(club.url)
    heading(page, "Round 1: The Thaw")

    battle = next(fight.battle for fight in fights(club.campaign) if club.olive.seat.pk in fight.seat_ids)
    url = battle.get_absolute_url()
    page.goto(url)
    heading(page, "Scenario: The Ford")
    look(page, "scenario-battle")

    club.reveal(battle)
    page.goto(f"{url}table/")
    camp = page.locator(".camp").first
    before = int(camp.locator("[data-honor]").inner_text())
    camp.get_by_role("button", name=f"Claim: {OBJECTIVE}").click()
    expect(camp.locator("[data-honor]")).to_have_text(str(before + 1))
    look(page, "scenario-table")
    follow(page, "End battle")
    expect(page.get_by_role("checkbox", name=OBJECTIVE).first).to_be_checked()
    look(page, "scenario-report")
