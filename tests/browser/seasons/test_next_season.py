"""An organizer begins the next season, and a player finds it."""

from playwright.sync_api import expect

from campaigns.actions.campaign import ending
from campaigns.models import Campaign
from tests.browser.steps import follow, heading, look, press


def test_the_next_season_is_begun_once_and_found_by_a_player(device, club):
    club.fight(club.ann, club.bob)
    ending.end_campaign(by=club.olive)
    olive = device(club.olive.user)
    other_tab = device(club.olive.user)
    other_tab.goto(f"{club.url}next-season/")
    olive.goto(f"{club.url}desk/")
    follow(olive, "Begin the next season")
    olive.get_by_label("They hand over to heirs").check()
    look(olive, "season-form")
    press(olive, "Begin the season")
    heading(olive, "The Marches, season 2")
    heading(olive, "Roll of champions")
    look(olive, "season-new")
    press(other_tab, "Begin the season")
    expect(other_tab.get_by_text("has already begun")).to_be_visible()
    assert Campaign.objects.count() == 2
    olive.goto(f"{club.url}desk/")
    look(olive, "season-old-desk")

    ann = device(club.ann.user)
    ann.goto(club.url)
    look(ann, "season-old")
    follow(ann, "Go to season 2")
    ann.get_by_role("link", name="Amaury II").first.click()
    heading(ann, "Amaury II")
    look(ann, "season-warlord")
    ann.get_by_role("navigation", name="Seasons").get_by_role("link", name="Season 1").click()
    expect(ann.get_by_role("heading", name="Amaury", exact=True)).to_be_visible()
