"""What is confirmed is what was read: changed reports, disputes, lost answers, the tally and ambush claims."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from campaigns.actions.results import reporting
from campaigns.management.demo.play import reloaded
from campaigns.models import Ambush, Result
from campaigns.rules.orders.army import Hidden
from tests.browser.network import lose_next_answer, stop_polling
from tests.browser.steps import fill_result, follow, heading, look, press, seal_a_raid, wake_confirm
from tests.browser.timers import next_poll
from tests.cast import FRENCH_AMBUSH, FRENCH_RAID, outcome, told
from tests.table_mode.test_board import Phone

BOB_KILLED = outcome(fates=("field", "killed"))
TURNS = [f"mark turn {turn}" for turn in range(1, 6)]


@pytest.fixture
def fight(transactional_db, club, battle):
    return club.reveal(battle, FRENCH_AMBUSH)


@pytest.fixture
def visit(device, battle):
    def open_at(viewer, path="", **options):
        page = device(viewer.user, **options)
        page.goto(battle.get_absolute_url() + path)
        return page

    return open_at


def status(battle):
    return reloaded(battle).battle.status


def button(page, name):
    return page.get_by_role("button", name=name)


def card(page):
    return page.locator("form.next")


def row(scope, name):
    return scope.get_by_role("row", name=name)


def count_of(page, warlord, label):
    return page.get_by_role("group", name=warlord).get_by_role("spinbutton", name=label)


def expect_no_complaint(page):
    expect(page.locator(".notice.error:visible")).to_have_count(0)


def press_and_lose_the_answer(page, name, containing):
    lose_next_answer(page, containing)
    press(page, name)
    expect(page.locator("#unsent")).to_be_visible()


@pytest.mark.parametrize(("who", "name"), [("bob", "Confirm the result"), ("olive", "Confirm for the absent player")])
def test_a_report_changed_under_its_reader_says_so_before_he_can_agree(club, battle, fight, visit, who, name):
    club.report(battle)
    page = visit(getattr(club, who))
    expect(row(card(page), "Bleddyn Withdrew 2")).to_be_visible()
    club.report(battle, BOB_KILLED, revision=1)
    next_poll(page)
    expect(card(page)).to_contain_text("Bleddyn: fate, Withdrew → Killed")
    expect(row(card(page), "Bleddyn Killed")).to_contain_text("An heir takes over")
    expect(row(card(page), "Bleddyn Killed").get_by_role("cell")).to_have_text("3")
    wake_confirm(page)
    press(page, name)
    expect(page.get_by_label("I have read what changed")).to_be_focused()
    assert status(battle) == "reported"
    look(page, f"changed-report-{who}")
    page.get_by_label("I have read what changed").check()
    press(page, name)
    heading(page, "· Fought")


def test_a_first_report_does_not_arrive_with_a_live_button(club, battle, fight, visit):
    bob = visit(club.bob)
    bob.add_init_script(
        "addEventListener('DOMContentLoaded', () => (window.live = document.querySelector('.main:enabled')))"
    )
    with bob.expect_event("load"):
        club.report(battle)
        next_poll(bob)
    assert bob.evaluate("live") is None
    press(bob, "Confirm the result")
    heading(bob, "· Fought")


def test_a_change_that_the_page_has_not_heard_of_is_not_confirmed(club, battle, fight, visit):
    club.report(battle)
    bob = visit(club.bob)
    stop_polling(bob)
    club.report(battle, BOB_KILLED, revision=1)
    press(bob, "Confirm the result")
    expect(bob.get_by_text("The report changed after you read it")).to_be_visible()
    assert status(battle) == "reported"


def test_a_dispute_starts_from_his_own_version_and_confirms_only_by_a_button_that_says_so(club, battle, fight, visit):
    club.report(battle, index=1)
    club.report(battle, BOB_KILLED, revision=1)
    bob = visit(club.bob)
    follow(bob, "Send my own version")
    fate = bob.get_by_role("group", name="Bleddyn").get_by_label("Fate")
    expect(fate).to_have_value("withdrew")
    expect(button(bob, "Confirm the result")).to_have_count(0)
    look(bob, "dispute-form")
    fate.select_option("killed")
    expect(bob.get_by_text("This is the same as Ann’s report")).to_be_visible()
    expect(button(bob, "Send the report")).to_have_count(0)
    press(bob, "Confirm the result")
    heading(bob, "· Fought")


def test_without_scripts_changes_to_a_first_report_can_be_sent_but_not_mistaken_for_assent(club, battle, fight, visit):
    club.report(battle, BOB_KILLED)
    bob = visit(club.bob, "report/", java_script_enabled=False)
    press(bob, "Send the report")
    expect(bob.get_by_role("alert")).to_contain_text("These are the figures that Ann reported")
    assert status(battle) == "reported"
    bob.get_by_role("group", name="Bleddyn").get_by_label("Fate").select_option("withdrew")
    press(bob, "Send the report")
    heading(bob, "The two reports differ")


def test_in_solo_play_the_button_says_that_it_confirms(device):
    page = device()
    page.goto("/")
    follow(page, "Play solo")
    press(page, "To battle")
    seal_a_raid(page)
    follow(page, "Report the result")
    page.get_by_role("radio", name="A draw").check()
    page.get_by_role("spinbutton", name="Turns played").fill("6")
    press(page, "Send the report and confirm it")
    heading(page, "· Fought")


def test_the_same_report_from_two_open_forms_confirms(club, battle, fight, visit):
    ann = visit(club.ann, "report/")
    bob = visit(club.bob, "report/")
    for page in (ann, bob):
        fill_result(page, "Amaury", "Bleddyn")
        expect(page.get_by_text("Held for 4 turns")).to_be_visible()
    press(ann, "Send the report")
    heading(ann, "Waiting for confirmation")
    press(bob, "Send the report")
    heading(bob, "· Fought")
    expect(bob.get_by_text("Both sides report the same")).to_be_visible()


def test_a_different_report_from_a_second_open_form_is_shown_before_it_is_disputed(club, battle, fight, visit):
    bob = visit(club.bob, "report/")
    fill_result(bob, "Amaury", "Bleddyn")
    expect(bob.get_by_text("Held for 4 turns")).to_be_visible()
    club.report(battle, BOB_KILLED)
    press(bob, "Send the report")
    expect(bob.get_by_text("Ann sent a different report")).to_be_visible()
    expect(row(bob, "Bleddyn: fate Withdrew Killed")).to_be_visible()
    press(bob, "Send the report")
    heading(bob, "The two reports differ")


def test_changing_his_version_to_match_the_earlier_one_confirms(club, battle, fight, visit):
    club.report(battle)
    club.report(battle, outcome(turns=6, completed=(6, 4)), index=1, revision=1)
    bob = visit(club.bob)
    follow(bob, "Change my report")
    bob.get_by_role("spinbutton", name="Turns played").fill("5")
    press(bob, "Confirm the result")
    expect(bob.get_by_text("Both sides report the same")).to_be_visible()
    assert (status(battle), Result.objects.get(current=True).report.turns) == ("confirmed", 5)


def test_a_dispute_can_be_left_to_the_organizer_until_a_new_version(club, battle, fight, visit):
    club.report(battle, index=1)
    club.report(battle, BOB_KILLED, revision=1)
    bob = visit(club.bob)
    look(bob, "dispute-card")
    press(bob, "Leave it to the organizer")
    heading(bob, "Left to the organizer")
    expect(button(bob, "Confirm the result")).to_have_count(0)
    assert "Bob left the dispute over Amaury against Bleddyn to the organizer." in told(club)
    expect(visit(club.olive).get_by_role("link", name="Decide the result")).to_be_visible()
    look(bob, "referred")
    club.report(battle, outcome(turns=6), revision=2)
    next_poll(bob)
    expect(bob.get_by_role("heading", name="Is this how it went?")).to_be_visible(timeout=10_000)


@pytest.mark.parametrize("is_confirmed_meanwhile", [False, True])
def test_a_report_whose_answer_was_lost_is_sent_again_quietly(club, battle, fight, visit, is_confirmed_meanwhile):
    ann = visit(club.ann, "report/")
    fill_result(ann, "Amaury", "Bleddyn")
    expect(ann.get_by_text("Held for 4 turns")).to_be_visible()
    press_and_lose_the_answer(ann, "Send the report", "do=send")
    if is_confirmed_meanwhile:
        club.confirm(battle)
    press(ann, "Send the report")
    heading(ann, "· Fought" if is_confirmed_meanwhile else "Waiting for confirmation")
    expect_no_complaint(ann)
    assert Result.objects.count() == 1


def test_a_report_changed_after_a_lost_answer_blames_no_one_else(club, battle, fight, visit):
    ann = visit(club.ann, "report/")
    fill_result(ann, "Amaury", "Bleddyn")
    press_and_lose_the_answer(ann, "Send the report", "do=send")
    fill_result(ann, "Amaury", "Bleddyn", turns=6)
    press(ann, "Send the report")
    expect(ann.get_by_text("Your earlier report did arrive")).to_be_visible()
    press(ann, "Send the report")
    heading(ann, "Amaury won, in 6 turns")
    heading(ann, "Waiting for confirmation")


def test_a_ruling_whose_answer_was_lost_is_sent_again_quietly(club, battle, fight, visit):
    olive = visit(club.olive, "rule/")
    fill_result(olive, "Amaury", "Bleddyn")
    olive.get_by_label("Reason").fill("I watched")
    press_and_lose_the_answer(olive, "Enter and confirm", "do=send")
    press(olive, "Enter and confirm")
    heading(olive, "· Fought")
    expect_no_complaint(olive)
    assert told(club).count("I watched") == 1


def test_a_confirmation_whose_answer_was_lost_is_sent_again_quietly(club, battle, fight, visit):
    club.report(battle)
    bob = visit(club.bob)
    stop_polling(bob)
    press_and_lose_the_answer(bob, "Confirm the result", "revision=1")
    press(bob, "Confirm the result")
    heading(bob, "· Fought")
    expect_no_complaint(bob)
    assert club.honor(club.ann) == (6, 6)


def test_the_button_and_the_sheets_code_open_the_form_on_the_tally(club, fight, visit):
    Phone(club, club.ann).send(*TURNS, "mark s1-deed-units 1")
    bob = visit(club.bob, "sheet/")
    scanned = bob.locator("a.scan").get_attribute("href")
    bob.goto(fight.battle.get_absolute_url())
    follow(bob, "Report the result")
    bob.wait_for_url(scanned)
    expect(bob.get_by_role("spinbutton", name="Turns played")).to_have_value("5")
    expect(count_of(bob, "Bleddyn", "Defeated any other unit")).to_have_value("1")
    expect(bob.get_by_role("radio", checked=True)).to_have_count(0)
    look(bob, "form-from-tally")


def test_a_tally_that_can_be_read_two_ways_is_asked_about_before_the_form(club, fight, visit):
    for viewer in (club.ann, club.bob):
        Phone(club, viewer).send("mark s1-deed-units 1", seen="0")
    heading(visit(club.ann, "report/"), "Before the report")


def test_taps_made_offline_reach_the_card_with_the_honor_at_stake(club, battle, fight, visit):
    Phone(club, club.ann).send(*TURNS, "mark s1-fate-withdrew 5")
    bob = visit(club.bob, "table/")
    expect(bob.locator("#signal")).to_have_text("Up to date.")
    bob.context.set_offline(True)
    for deed in ("Defeated any other unit", "Defeated a body of knights", "Sacked a camp"):
        bob.get_by_role("region", name="Bleddyn").get_by_role("button", name=f"Add: {deed}").click()
    expect(bob.locator("#signal")).to_contain_text("3 taps")
    bob.goto("about:blank")
    club.report(battle, outcome(completed=(5, 5)))

    bob.context.set_offline(False)
    bob.goto(battle.get_absolute_url())
    for page in (bob, visit(club.ann)):
        expect(row(card(page), "Bleddyn: sacked a camp 0 1")).to_be_visible()
        expect(row(card(page), "Bleddyn: honor 2 8")).to_be_visible()
    look(bob, "tally-differs")
    follow(bob, "Use the tally’s figures")
    count_of(bob, "Bleddyn", "Sacked a camp").fill("0")
    follow(bob, "Use the tally’s figures")
    expect(count_of(bob, "Bleddyn", "Sacked a camp")).to_have_value("1")
    press(bob, "Send the report")
    heading(bob, "The two reports differ")
    reporting.confirm_result(by=club.ann, battle=battle, revision=2)
    assert club.honor(club.bob) == (8, 8)


@pytest.mark.parametrize("path", ["", "report/"])
def test_taps_that_arrive_while_he_reads_are_told_before_he_confirms(club, battle, fight, visit, path):
    table = Phone(club, club.ann)
    table.send(*TURNS, "mark s1-fate-withdrew 5")
    club.report(battle, outcome(completed=(5, 5)))
    bob = visit(club.bob, path)
    table.send("mark s1-deed-camps 1")
    press(bob, "Confirm the result")
    expect(bob.get_by_text("More taps reached the tally")).to_be_visible()
    expect(row(bob, "Bleddyn: sacked a camp 0 1")).to_be_visible()
    assert status(battle) == "reported"
    press(bob, "Confirm the result")
    heading(bob, "· Fought")


def test_an_ambush_deed_entered_for_the_opponent_stands_when_he_confirms(club, battle, fight, visit):
    bob = visit(club.bob, "report/")
    fill_result(bob, "Amaury", "Bleddyn")
    count_of(bob, "Amaury", "Defeated any other unit").fill("1")
    count_of(bob, "Amaury", "Sprang an ambush").fill("1")
    press(bob, "Send the report")
    heading(bob, "Waiting for confirmation")
    expect(bob.get_by_text("Ambush 1: hidden")).to_be_visible()
    ann = visit(club.ann)
    expect(card(ann)).to_contain_text("Confirming springs it")
    press(ann, "Confirm the result")
    heading(ann, "· Fought")
    assert Ambush.objects.get().sprung_at


def test_its_owner_chooses_which_ambush_was_sprung(club, battle, visit):
    club.reveal(battle, replace(FRENCH_RAID, ambushes=(Hidden("spearmen", 2), Hidden("knights", 2))))
    club.report(battle, outcome(deeds=({"units": 1, "ambushes": 1}, {})), index=1)
    expect(card(visit(club.olive))).not_to_contain_text("Knights")
    ann = visit(club.ann)
    press(ann, "Confirm the result")
    expect(ann.get_by_text("Tick which were sprung")).to_be_visible()
    look(ann, "which-ambush")
    ann.get_by_label("Ambush 2: 2 Knights").check()
    press(ann, "Confirm the result")
    heading(ann, "· Fought")
    assert Ambush.objects.exclude(sprung_at=None).get().troop == "knights"
