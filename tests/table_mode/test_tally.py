from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns.rules.refusal import Refusal
from campaigns.rules.results.report import Account, Fate, Fielded, Report
from campaigns.rules.rulebooks.shipped import shipped_rules
from campaigns.rules.table_mode import tally
from campaigns.rules.table_mode.projection import offline_tables, outlook
from campaigns.rules.table_mode.tally import Mark, Undo, fold

KNIGHTS = "s0-deed-knights"


def raider(rules):
    return Fielded("Amaury", "heroic", rules.stance("raid"), rules.domain("feudal-french"), {}, side=0)


def duel(rules):
    return [raider(rules), replace(raider(rules), side=1)]


def duel_outlook(rules, account, enemy):
    return outlook(rules, duel(rules), Report(None, account.turns, (account, Account(enemy, 0))), 0)


def test_two_phones_that_tap_the_same_thing_make_one_mark(rules):
    marks = [Mark("turn", 1), Mark(KNIGHTS, 1), Mark(KNIGHTS, 2), Mark("s1-fate-withdrew", 1)]
    report = fold({f"{phone}{n}": mark for phone in "ab" for n, mark in enumerate(marks)}).report(rules, 2)
    assert (report.turns, report.accounts[0].deeds["knights"]) == (1, 2)
    assert (report.accounts[1].fate, report.accounts[1].turns) == (Fate.WITHDREW, 1)


def test_two_phones_that_undo_the_same_thing_take_back_one():
    assert fold({"a": Mark("turn", 1), "b": Mark("turn", 2), "c": Undo(("b",)), "d": Undo(("b",))}).turns == 1


def test_an_undo_spares_a_tap_that_it_had_not_seen(rules):
    taps = {"slip": Mark(KNIGHTS, 1), "undo": Undo(("slip",)), "real": Mark(KNIGHTS, 1)}
    assert fold(taps).account(rules, 0).deeds["knights"] == 1


def test_a_deed_undone_on_one_phone_does_not_come_back_with_the_next_on_the_other(rules):
    taps = {"slip": Mark(KNIGHTS, 1), "undo": Undo(("slip",)), "next": Mark(KNIGHTS, 2)}
    assert fold(taps).account(rules, 0).deeds["knights"] == 1


def test_of_two_fates_the_graver_stands_and_never_outlasts_the_battle(rules):
    taps = {"a": Mark("turn", 3), "b": Mark("s0-fate-killed", 4), "c": Mark("s0-fate-withdrew", 2)}
    account = fold(taps).account(rules, 0)
    assert (account.fate, account.turns) == (Fate.KILLED, 3)


KEYS = st.sampled_from("abcdefghij")
COUNTERS = st.sampled_from(["turn", KNIGHTS, "s0-fate-killed", "s0-fate-withdrew"])
TAPS = st.dictionaries(KEYS, st.builds(Mark, COUNTERS, st.integers(1, 4)) | st.builds(Undo, st.tuples(KEYS)))


@given(TAPS, st.data())
def test_the_order_of_arrival_changes_nothing(taps, data):
    shuffled = dict(data.draw(st.permutations(list(taps.items()))))
    assert fold(shuffled).report(shipped_rules(), 2) == fold(taps).report(shipped_rules(), 2)


@pytest.mark.parametrize(
    "mark",
    [Mark("turn", 0), Mark("turn", 100), Mark("s0-deed-won", 1), Mark("s2-fate-killed", 1), Mark("s0-credit-0", 1)],
)
def test_only_what_a_report_can_hold_is_counted(rules, mark):
    with pytest.raises(Refusal):
        tally.check(rules, [0, 1], mark)


@pytest.mark.parametrize(
    ("fate", "turns", "enemy", "words", "honor"),
    [
        ("field", 2, "field", "Hold 2 more turns for full honor.", 3),
        ("field", 3, "withdrew", "Hold 1 more turn, or be left in possession of the field, for full honor.", 3),
        ("field", 4, "field", "Held long enough: honor is not halved.", 7),
        ("field", 4, "captured", "Held long enough: honor is not halved.", 13),
        ("killed", 3, "field", "Left 1 turn short of the hold, so honor is halved.", 4),
    ],
)
def test_he_is_told_his_hold_and_what_he_would_take_home(rules, fate, turns, enemy, words, honor):
    found = duel_outlook(rules, Account(Fate(fate), turns, {"knights": 1, "units": 1}), Fate(enemy))
    assert (found.hold, found.award.honor) == (words, honor)


@given(st.sampled_from(Fate), st.sampled_from(Fate), st.integers(0, 9), st.integers(0, 9))
def test_the_tables_for_a_page_with_no_signal_agree_with_the_rules(fate, enemy, turns, knights):
    rules = shipped_rules()
    tables = offline_tables(rules, duel(rules), 0, 0)
    found = duel_outlook(rules, Account(fate, turns, {"knights": knights}), enemy)
    words, held = tables["stages"][fate != Fate.FIELD][enemy != Fate.FIELD][min(turns, 4)]
    subtotal = tables["fates"][fate] + tables["victims"][enemy] + rules.deeds[0].values["heroic"] * knights
    assert (words, subtotal if held else tables["halved"][subtotal]) == (found.hold, found.award.honor)
