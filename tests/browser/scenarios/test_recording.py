"""A game that no one arranged is recorded under its round's scenario."""

from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.steps import look, reload
from tests.scenarios.cast import publish


def test_a_recorded_game_shows_the_objectives_of_the_chosen_attacker(device, club):
    publish(club, (club.ann, club.bob))
    page = device(club.olive.user)
    lineup = f"{club.warlord(club.cat).number}v{club.warlord(club.ann).number}"
    page.goto(reverse("record_game", args=[club.campaign.slug, lineup]))
    objectives = page.get_by_role("checkbox", name="Objective:")
    expect(objectives).to_have_count(0)
    page.get_by_label("The Ford, with Conan attacking").check()
    expect(objectives).to_have_count(4)
    objectives.first.check()
    page.get_by_role("radio", name="A draw").check()
    look(page, "scenario-record")
    expect(objectives.first).to_be_checked()
    reload(page)
    expect(page.get_by_label("The Ford, with Conan attacking")).to_be_checked()
    expect(objectives.first).to_be_checked()
