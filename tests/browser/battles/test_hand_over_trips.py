"""A phone changes hands in one round trip, and keeps nothing of the player who had it."""

import pytest
from playwright.sync_api import expect

from tests.browser import network
from tests.browser.steps import follow, heading, press
from tests.cast import FRENCH_AMBUSH, give_pin

EVERYTHING_KEPT = """JSON.stringify([
  document.documentElement.outerHTML, history.state, sessionStorage, localStorage,
  [...document.querySelectorAll("input")].map((field) => field.value),
])"""
CODE = "25802580"


@pytest.fixture
def phone(club, device):
    give_pin(club.bob)
    page = device(club.ann.user)
    page.trips = network.round_trips(page)
    return page


def press_in_one_trip(phone, name, then):
    phone.trips.clear()
    press(phone, name)
    expect(phone.get_by_text(then).first).to_be_visible()
    assert len(phone.trips) == 1, phone.trips


def lend_to(guest, phone, then):
    phone.get_by_label("Choose a code").fill(CODE)
    press_in_one_trip(phone, "Lock and pass the phone", then=f"Pass the phone to {guest}")
    assert CODE not in phone.evaluate(EVERYTHING_KEPT)
    phone.get_by_label("Your PIN").fill("4071")
    press_in_one_trip(phone, f"I am {guest}", then)


def take_back(phone, then):
    phone.get_by_label("Your code").fill(CODE)
    press_in_one_trip(phone, "I am Ann", then)


def test_each_turn_at_the_orders_begins_in_one_round_trip(phone, battle):
    phone.goto(f"{battle.get_absolute_url()}pass/")
    press_in_one_trip(phone, "Start with my turn", then="Roll the levy")
    for button in ("Roll the levy", "Choose raid", "Fill for me"):
        press(phone, button)
    assert "knights" in phone.evaluate(EVERYTHING_KEPT).lower()
    press_in_one_trip(phone, "Seal orders", then="Before you pass it")
    lend_to("Bob", phone, then="Roll the levy")
    assert "knights" not in phone.evaluate(EVERYTHING_KEPT).lower()

    phone.go_back()
    phone.wait_for_selector("main")
    assert "knights" not in phone.evaluate(EVERYTHING_KEPT).lower()


def test_the_table_counts_again_when_the_phone_comes_back(phone, club):
    give_pin(club.cat)
    battle = club.reveal(club.arrange(club.ann, club.cat), second=FRENCH_AMBUSH).battle
    phone.goto(f"{battle.get_absolute_url()}table/")
    follow(phone, "Pass this phone to Cat")
    lend_to("Cat", phone, then="Your ambushes")
    phone.get_by_text("Ambush 1 No place sealed").click()
    phone.get_by_label("Light cover").check()
    phone.get_by_label("Where it lies").fill("The orchard")
    press_in_one_trip(phone, "Seal the place", then="Your ambushes")
    assert "orchard" in phone.evaluate(EVERYTHING_KEPT)
    press_in_one_trip(phone, "give the phone back", then="Give the phone back to Ann")
    take_back(phone, then="At the table")
    assert "orchard" not in phone.evaluate(EVERYTHING_KEPT)

    expect(phone.locator("#signal")).to_have_text("Up to date.")
    phone.context.set_offline(True)
    phone.get_by_role("button", name="Turn 1 done").click()
    expect(phone.locator("#signal")).to_contain_text("Not sent: 1 tap,")


def test_the_guest_confirms_and_gives_it_back_in_a_round_trip_each(phone, club, battle):
    club.reveal(battle)
    club.report(battle)
    phone.goto(f"{battle.get_absolute_url()}pass/confirm/")
    phone.get_by_label("Choose a code").fill(CODE)
    press_in_one_trip(phone, "Lock and pass the phone", then="Is this how it went?")
    phone.get_by_label("Your PIN").fill("4071")
    press_in_one_trip(phone, "I confirm it", then="The result is confirmed.")
    take_back(phone, then="The honor earned")
    heading(phone, "· Fought")
