"""Naming factions, sharing the players out, and choosing a side."""

from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.steps import follow, heading, look, press
from tests.realm.cast import give_realm


def test_factions_are_named_chosen_and_shared_out(device, club):
    give_realm(club)
    club.fight(club.ann, club.bob)
    organizer = device(club.olive.user)
    organizer.goto(f"{club.url}factions/")
    organizer.get_by_label("Name of faction 1").fill("Lancaster")
    organizer.get_by_label("Name of faction 2").fill("The House of York")
    organizer.get_by_label("Let players choose").check()
    look(organizer, "factions-naming")
    press(organizer, "Save the factions")

    player = device(club.ann.user)
    player.goto(f"{club.url}factions/")
    follow(player, "Choose your faction")
    player.get_by_label("The House of York").check()
    look(player, "factions-choosing")
    press(player, "Join this faction")
    expect(player.get_by_text("You fight for The House of York.")).to_be_visible()

    follow(organizer, "Place the players")
    press(organizer, "Share them out evenly")
    expect(organizer.get_by_text("Shared out 3 players.")).to_be_visible()
    look(organizer, "factions-placing")
    press(organizer, "Save")
    heading(organizer, "The factions")
    expect(organizer.get_by_text("In no faction")).to_be_hidden()
    look(organizer, "factions-page")
    player.reload()
    look(player, "factions-campaign")

    organizer.goto(reverse("arrange", args=[club.campaign.slug]))
    organizer.get_by_text("Fight faction against faction").click()
    look(organizer, "factions-suggestions")
    organizer.get_by_role("link", name="(Lancaster) against").click()
    expect(organizer.get_by_label("First side, ally 1")).to_be_visible()
    press(organizer, "Set it up")
    expect(organizer.locator(".faction")).to_have_count(4)
    look(organizer, "factions-battle")
