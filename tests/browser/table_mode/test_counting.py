"""Keeping the tally, on one phone or two."""

from playwright.sync_api import expect

from campaigns.models import Result, Tap
from tests.browser import timers
from tests.browser.checks import assert_sound
from tests.browser.table_mode.steps import CAMP, KNIGHTS, camp, double_tap, expect_sent, pass_on, press

# For so long after the other phone's tap, one here repeats it.
ECHO_MS = 1500


def test_a_battle_is_tallied_on_two_phones_with_one_offline_midway(club, placed, phone):
    ann, bob = phone(club.ann), phone(club.bob)
    press(ann, "Turn 1 done")
    pass_on(ann, bob)
    expect(bob.locator(".turns output")).to_have_text("1")
    timers.skip(bob, ECHO_MS)
    press(bob, "Turn 2 done")
    pass_on(bob, ann)
    expect(camp(ann, "Amaury")).to_contain_text("Hold 2 more turns for full honor.")

    timers.skip(ann, ECHO_MS)
    bob.context.set_offline(True)
    for page in (ann, bob):
        press(page, "Turn 3 done")
        press(camp(page, "Amaury"), f"Add: {KNIGHTS}")
    press(camp(ann, "Amaury"), "Add: Sacked a camp")
    for name in (f"Add: {KNIGHTS}", f"Add: {KNIGHTS}", f"Undo: {KNIGHTS}"):
        press(camp(bob, "Bleddyn"), name)
    expect(camp(bob, "Bleddyn")).to_contain_text("Hold 1 more turn for full honor.")
    expect(camp(bob, "Bleddyn").locator("[data-honor]")).to_have_text("3")
    press(bob, "Turn 4 done")
    press(camp(bob, "Bleddyn"), "Withdrew")
    expect(camp(bob, "Bleddyn").locator("[data-honor]")).to_have_text("6")
    expect(bob.locator("#signal")).to_contain_text("Not sent: 7 taps, kept on this phone")
    bob.get_by_role("link", name="End battle").click()
    expect(bob.get_by_role("alert")).to_contain_text("cannot be ended until")
    assert_sound(bob)

    bob.context.set_offline(False)
    pass_on(bob, ann)
    for page in (ann, bob):
        expect(page.locator(".turns output")).to_have_text("4")
        expect(page.locator("[data-side='0'] [data-honor]")).to_have_text("7")
        expect(page.locator("[data-side='1'] [data-honor]")).to_have_text("6")
    expect_sent(ann, bob)
    assert Tap.objects.count() == 12

    ann.get_by_role("link", name="End battle").click()
    ann.get_by_label("1 time").check()
    press(ann, "Go on to the report")
    ann.locator("[name=winner][value='0']").check()
    press(ann, "Send the report")
    ann.wait_for_url("**/b/1/")
    assert Result.objects.get().data["sides"] == [
        {"fate": "field", "turns": 4, "deeds": {"knights": 1, "camps": 1}, "captor": None},
        {"fate": "withdrew", "turns": 4, "deeds": {"knights": 1}, "captor": None},
    ]


def test_a_tap_just_after_the_other_phones_has_landed_means_the_same_thing(club, placed, phone):
    ann, bob = phone(club.ann), phone(club.bob)
    # A finger on its way down: it lands as soon as the count changes under it.
    bob.evaluate("""() => new MutationObserver((_, watch) => {
        watch.disconnect();
        document.querySelector(".turns .main").click();
    }).observe(document.querySelector(".turns output"), {childList: true})""")
    press(ann, "Turn 1 done")
    pass_on(ann, bob)
    expect(bob.get_by_role("button", name="Turn 2 done")).to_be_visible()
    expect_sent(ann, bob)
    assert [tap.data["nth"] for tap in Tap.objects.all()] == [1, 1]


def test_the_tally_works_with_no_script(club, placed, phone):
    ann = phone(club.ann, java_script_enabled=False)
    for name in ("Turn 1 done", "Turn 2 done", "Undo the last turn"):
        press(ann, name)
    press(camp(ann, "Amaury"), f"Add: {KNIGHTS}")
    press(camp(ann, "Amaury"), "Killed")
    expect(camp(ann, "Amaury")).to_contain_text("Left 3 turns short of the hold")
    expect(camp(ann, "Amaury").locator("[data-honor]")).to_have_text("3")


def test_a_double_tap_counts_once_and_two_deliberate_taps_count_twice(club, placed, phone):
    ann = phone(club.ann)
    double_tap(ann.get_by_role("button", name="Turn 1 done"))
    expect(ann.locator("#signal")).to_contain_text("A double tap counts once.")
    double_tap(camp(ann, "Amaury").get_by_role("button", name=f"Add: {CAMP}"))
    for _ in range(2):
        press(camp(ann, "Amaury"), f"Add: {KNIGHTS}")
    double_tap(camp(ann, "Amaury").get_by_role("button", name="Killed"))
    expect_sent(ann)
    stored = [tap.data["counter"] for tap in Tap.objects.order_by("pk")]
    assert stored == ["turn", "s0-deed-camps", "s0-deed-knights", "s0-deed-knights", "s0-fate-killed"]


def test_a_double_tap_counts_one_turn_with_no_script(club, placed, phone):
    ann = phone(club.ann, java_script_enabled=False, reduced_motion="reduce")
    double_tap(ann.get_by_role("button", name="Turn 1 done"))
    press(camp(ann, "Amaury"), f"Add: {CAMP}")
    expect(ann.locator("[data-counter=s0-deed-camps] output")).to_have_text("1")
    expect(ann.locator(".turns output")).to_have_text("1")
