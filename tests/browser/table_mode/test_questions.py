"""Taps that could mean two things are asked about before the report."""

from playwright.sync_api import expect

from tests.browser.steps import look
from tests.browser.table_mode.steps import CAMP, KNIGHTS, camp, count_turns, end_battle, expect_sent, pass_on, press
from tests.browser.timers import next_poll


def test_an_exit_tapped_on_a_phone_that_had_missed_turns_is_asked_about(club, placed, phone):
    ann, bob = phone(club.ann), phone(club.bob)
    count_turns(ann, 1, 2)
    pass_on(ann, bob)
    expect(bob.locator(".turns output")).to_have_text("2")
    bob.context.set_offline(True)
    count_turns(ann, 3, 4, 5)
    press(camp(bob, "Bleddyn"), "Withdrew")
    for page in (ann, bob):
        press(camp(page, "Amaury"), f"Add: {KNIGHTS}")
    expect_sent(ann)
    bob.context.set_offline(False)
    pass_on(bob, ann)
    expect(ann.get_by_text("Some taps could mean two things")).to_be_visible()
    end_battle(bob)
    bob.get_by_label("Withdrew during turn 6").check()
    bob.get_by_label("2 times").check()
    look(bob, "table-questions")
    press(bob, "Go on to the report")
    bob.wait_for_url("**/report/?from=tally")
    next_poll(ann)
    expect(camp(ann, "Bleddyn")).to_contain_text("Held long enough")
    expect(ann.locator("[data-counter=s0-deed-knights] output")).to_have_text("2")
    expect(ann.get_by_text("Some taps could mean two things")).to_be_hidden()


def test_rival_fates_are_settled_with_no_script(club, phone):
    ann, bob = (phone(viewer, java_script_enabled=False) for viewer in (club.ann, club.bob))
    press(camp(ann, "Bleddyn"), "Killed")
    press(camp(bob, "Bleddyn"), "Captured")
    end_battle(bob)
    bob.get_by_label("Captured during turn 1").check()
    press(bob, "Go on to the report")
    bob.wait_for_url("**/report/?from=tally")
    ann.reload()
    expect(camp(ann, "Bleddyn").locator("[data-fate=captured]")).to_be_visible()


def test_an_undo_against_a_tap_made_offline_is_asked_about(club, phone):
    ann, bob = phone(club.ann), phone(club.bob)
    bob.context.set_offline(True)
    for name in (f"Add: {CAMP}", f"Undo: {CAMP}"):
        press(camp(ann, "Amaury"), name)
    press(camp(bob, "Amaury"), f"Add: {CAMP}")
    expect_sent(ann)
    bob.context.set_offline(False)
    expect_sent(bob)
    end_battle(ann)
    ann.get_by_label("0 times").check()
    press(ann, "Go on to the report")
    ann.wait_for_url("**/report/?from=tally")
    next_poll(bob)
    expect(bob.locator("[data-counter=s0-deed-camps] output")).to_have_text("0")


def test_a_second_deed_tapped_as_the_first_lands_is_asked_about(club, phone):
    ann, bob = phone(club.ann), phone(club.bob)
    bob.locator("[data-counter=s0-deed-knights]").evaluate("""row => new MutationObserver((_, watch) => {
        watch.disconnect();
        row.querySelector("[data-mark]").click();
    }).observe(row.querySelector("output"), {childList: true})""")
    press(camp(ann, "Amaury"), f"Add: {KNIGHTS}")
    pass_on(ann, bob)
    expect(bob.locator("#signal")).to_contain_text("The other phone had just counted that.")
    end_battle(bob)
    expect(bob.get_by_label("2 times")).to_be_visible()
