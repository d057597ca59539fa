"""The main job, from invitation to honor, at phone width."""

import re

from playwright.sync_api import expect

from campaigns.management.demo.play import reloaded
from campaigns.models import ChronicleEntry, Levy
from tests.browser import steps
from tests.browser.steps import follow, heading, look, press, reload
from tests.browser.timers import next_poll
from tests.cast import sentences


def set_up_battle(olive):
    olive.goto("/c/the-marches/desk/")
    follow(olive, "Set up a battle")
    olive.get_by_label("Warlord", exact=True).select_option(label="Amaury (Ann)")
    olive.get_by_label("Against").select_option(label="Bleddyn (Bob)")
    press(olive, "Set it up")
    heading(olive, "Awaiting orders")


def dice(page):
    expect(page.get_by_role("heading", name="You have")).to_be_visible()
    return [int(die.get_attribute("aria-label")[-1]) for die in page.get_by_role("img", name="A die showing").all()]


def test_from_invitation_to_a_promotion_and_a_larger_levy(device):
    olive, ann, bob = device(), device(), device()
    olive.goto("/")
    look(olive, "welcome")
    steps.sign_up_and_found(olive)
    look(olive, "players")
    ann_link, bob_link = steps.add_players(olive, "Ann", "Bob")
    look(olive, "links")
    ann.goto(ann_link)
    look(ann, "invitation")
    press(ann, "Join the campaign")
    look(ann, "new-warlord")
    steps.create_warlord(ann, "Amaury")
    steps.take_seat(bob, bob_link, "Bleddyn", "Welsh (a house list)")

    follow(ann, "Your details")
    look(ann, "seat")
    follow(ann, "Household roster")
    ann.get_by_role("spinbutton", name="Knights").fill("4")
    expect(ann.get_by_text("8 of 11 AP")).to_be_visible()
    look(ann, "roster")
    press(ann, "Save the roster")
    expect(ann.get_by_text("Your roster is saved")).to_be_visible()

    set_up_battle(olive)
    # The honor for long odds depends on both levies.
    Levy.objects.update(seed="0" * 32)
    ann.goto("/")
    look(ann, "home")
    follow(ann, "Go to the battle")
    look(ann, "roll")
    press(ann, "Roll the levy")
    first_levy = dice(ann)
    assert len(first_levy) == 3
    heading(ann, f"You have {11 + sum(first_levy)} AP")
    look(ann, "adviser")
    press(ann, "Choose raid")
    expect(ann.get_by_role("spinbutton", name="Knights", exact=True)).to_have_value("4")
    for _ in range(2):
        press(ann, "Fewer: Knights")
    expect(ann.get_by_text("A raid needs 3 Knights; you have 2.")).to_be_visible()
    look(ann, "builder")
    reload(ann)
    expect(ann.get_by_role("spinbutton", name="Knights", exact=True)).to_have_value("2")
    press(ann, "Fill for me")
    expect(ann.get_by_text("Legal", exact=True)).to_be_visible()
    press(ann, "Seal orders")
    heading(ann, "Your orders are sealed")
    look(ann, "sealed")
    next_poll(olive)
    expect(olive.get_by_text("Sealed", exact=True)).to_be_visible()
    assert "Knights" not in olive.content()

    steps.go_to_battle(bob)
    press(bob, "Roll the levy")
    press(bob, "Choose raid")
    for troops, stands in (("Spearmen", "6"), ("Archers", "4"), ("Leader & Camp", "1"), ("Hero", "1")):
        bob.get_by_role("spinbutton", name=troops, exact=True).fill(stands)
    bob.get_by_role("combobox", name="Ambush 1").select_option(label="Archers")
    press(bob, "Fill for me")
    press(bob, "Seal orders")
    heading(bob, "The seals are broken")
    next_poll(ann)
    heading(ann, "The seals are broken")
    expect(ann.get_by_text("Ambush 1: hidden")).to_be_visible()
    look(bob, "revealed")

    follow(ann, "Report the result")
    steps.fill_result(ann, "Amaury", "Bleddyn", "Captured")
    for deed, count in (("Defeated any other unit", "6"), ("Captured an enemy personality", "2")):
        ann.get_by_role("group", name="Amaury").get_by_role("spinbutton", name=deed).fill(count)
    expect(ann.get_by_role("row", name="Honor 32")).to_be_visible()
    look(ann, "report")
    press(ann, "Send the report")
    next_poll(bob)
    heading(bob, "Is this how it went?")
    look(bob, "confirm")
    steps.wake_confirm(bob)
    press(bob, "Confirm the result")

    next_poll(ann)
    follow(ann, "Spend your honor")
    look(ann, "advance")
    press(ann, "Buy The rank of Duke")
    expect(ann.get_by_text("The rank of Duke is yours")).to_be_visible()
    set_up_battle(olive)
    steps.go_to_battle(ann)
    press(ann, "Roll the levy")
    second_levy = dice(ann)
    assert len(second_levy) == 4
    heading(ann, f"You have {18 + sum(second_levy)} AP")


def test_a_battle_with_javascript_off(device, club, battle):
    ann, bob = (device(player.user, java_script_enabled=False) for player in (club.ann, club.bob))
    for page in (ann, bob):
        steps.go_to_battle(page)
        steps.seal_a_raid(page)
    follow(ann, "Look again")
    steps.report_and_confirm(ann, bob, "Amaury", "Bleddyn")
    assert (club.honor(club.ann), club.honor(club.bob)) == ((6, 6), (2, 2))


def test_a_seal_with_no_signal_keeps_the_army_and_seals_once(device, club, battle):
    ann = device(club.ann.user)
    club.roll(battle, 0, [3, 3, 3])
    steps.go_to_battle(ann)
    press(ann, "Choose raid")
    expect(ann.get_by_role("button", name="Seal orders")).to_be_visible()
    ann.wait_for_load_state()
    ann.context.set_offline(True)
    press(ann, "More: Archers")
    ann.get_by_role("spinbutton", name="Knights", exact=True).fill("6")
    ann.get_by_role("spinbutton", name="Spearmen", exact=True).fill("3")
    expect(ann.get_by_text("16 of 20 AP")).to_be_visible()
    press(ann, "Seal orders")
    expect(ann.get_by_text("Not sent.")).to_be_visible()
    expect(ann.get_by_role("spinbutton", name="Archers")).to_have_value("1")
    ann.context.set_offline(False)
    press(ann, "Seal orders")
    heading(ann, "Your orders are sealed")
    assert sum("sealed" in text for text in sentences(ChronicleEntry.objects)) == 1
    assert reloaded(battle).participants[0].envelope.sealed["stands"]["archers"] == 1


def test_the_calculator_keeps_its_list_in_the_url(device):
    page = device()
    page.goto("/army/?domain=feudal-french&points=24&rank=3&stance=raid&knights=6&spearmen=5")
    press(page, "More: Archers")
    expect(page.get_by_text("18 of 20 AP")).to_be_visible()
    expect(page).to_have_url(re.compile("knights=6&spearmen=5&archers=1$"))
    look(page, "calculator")
    press(page, "Choose probe")
    expect(page.get_by_text("A probe needs 1 Crossbowmen; you have 0.")).to_be_visible()
    press(page, "Fill for me")
    expect(page.get_by_text("24 of 24 AP")).to_be_visible()
