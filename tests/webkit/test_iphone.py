"""The main loop, Back and the shared phone, in the engine of an iPhone."""

import pytest

from campaigns.actions.battles import setup
from campaigns.actions.orders import commands
from campaigns.actions.seats import links, players
from campaigns.management.demo.play import reloaded
from tests.cast import FRENCH_AMBUSH, give_pin

pytestmark = pytest.mark.sqlite


def seal_a_raid(phone):
    for words in ("Roll the levy", "Choose raid", "Fill for me", "Seal orders"):
        phone.press(words)


def test_from_an_invitation_to_a_confirmed_result(iphone, club):
    ((seat, token),) = links.invite(by=club.olive, seats=players.add_players(by=club.olive, names=["Dai"]))
    dai, bob = iphone(), iphone(club.bob.user)
    dai.goto(f"/link/{token}/")
    dai.press("Join the campaign")
    dai.fill("Warlord’s name", "Drogo")
    dai.press("Raise the banner")
    setup.arrange_battle(by=club.olive, first=seat, second=club.bob.seat)
    for phone in (dai, bob):
        phone.goto("/")
        phone.press("Go to the battle")
        seal_a_raid(phone)
    dai.press("Table mode")
    dai.press("Turn 1 done")
    dai.press("End turn 1 anyway")
    dai.sees("Turn 2 done")
    dai.press("End battle")
    dai.press("A draw")
    dai.fill("Turns played", "4")
    dai.sees("A draw, in 4 turns")
    dai.press("Send the report")
    bob.sees("A draw, in 4 turns")
    bob.press("Confirm the result")
    dai.sees("Fought")
    assert club.honor(club.bob) == (2, 2)


def test_after_back_the_builder_and_a_previewed_text_are_as_they_were_left(iphone, club, battle):
    club.roll(battle, 0, [3, 3, 3])
    ann = iphone(club.ann.user)
    ann.goto(battle.get_absolute_url())
    ann.press("Choose raid")
    ann.fill("Knights", "4")
    ann.press("Change stance")
    ann.press("Go on with this army")
    ann.fill("Knights", "8")
    ann.sees("Draft saved")
    ann.back()
    ann.back()
    ann.sees("16 of 20 AP")
    assert ann.value("Knights") == "8"
    ann.press("Seal orders")
    ann.sees("Your orders are sealed")
    assert reloaded(battle).participants[0].envelope.sealed["stands"] == {"warlord": 1, "knights": 8}

    ann.goto(f"{club.url}w/2/biography/")
    ann.fill("Life story", "Born at Ashcombe.")
    ann.press("Preview")
    ann.back()
    ann.sees("It is not saved yet")
    assert ann.value("Life story") == "Born at Ashcombe."


def test_a_shared_phone_keeps_the_hosts_secrets_from_back_and_from_an_open_tab(iphone, club, battle):
    give_pin(club.bob)
    club.roll(battle, 0, [3, 3, 3])
    commands.save_draft(by=club.ann, participant=reloaded(battle).participants[0], orders=FRENCH_AMBUSH, version=0)
    phone = iphone(club.ann.user)
    phone.goto(f"{battle.get_absolute_url()}s/0/orders/")
    left_open = phone.driver.current_window_handle
    phone.driver.switch_to.new_window("tab")
    phone.goto("/umpire/")
    phone.goto(battle.get_absolute_url())
    for words in ("Pass one phone", "Start with my turn", "Go on with this army", "Fill for me", "Seal orders"):
        phone.press(words)
    phone.fill("Choose a code", "2580")
    phone.press("Lock and pass the phone")
    while "/umpire/" not in phone.driver.current_url:
        assert "raid" not in phone.everything.lower()
        phone.back()

    phone.driver.switch_to.window(left_open)
    phone.sees("Pass the phone to Bob")
    phone.fill("Your PIN", "4071")
    phone.press("I am Bob")
    seal_a_raid(phone)
    phone.sees("Ambush 1: hidden")
    phone.goto("/account/")
    phone.fill("Your code", "2580")
    phone.press("I am Ann")
    phone.sees("Ambush 1: still secret")
