"""Events, apart from any campaign."""

import json
from dataclasses import replace
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin

import pytest

from campaigns.rules.results.report import Fate
from campaigns.rules.warlords.pronouns import SHE
from campaigns.text.events import battles, results, seats
from campaigns.text.events.base import EVENT_TYPES, HistoryEvent, Values, load
from campaigns.text.events.references import BattleRef, Names, Person, WarlordRef
from campaigns.text.events.values import Matchup
from campaigns.text.search import SearchTerms, plain

NAMES = Names(
    seats={1: "Olive", 2: "Ann", 3: "Bob", 4: "Cat"},
    warlords={1: "Odo", 2: "Amaury", 3: "Bleddyn", 4: "Conan"},
    seat_of_warlord={1: 1, 2: 2, 3: 3, 4: 4},
)
PLAIN_EXAMPLES = {
    bool: True,
    int: 1,
    str: "Some words",
    Fate: "captured",
    BattleRef: 1,
    Matchup: [[1, 2], [3, 4]],
    HistoryEvent: {"type": "news-posted", "by": 1},
}
NAMED_EXAMPLES = {"arms": "purpure.per-pale.gules.lozenge.argent.none", "status": "resting"}


def example(hint, *, sparse):
    """A stored value of this type. A `sparse` one leaves out whatever it can."""
    origin, arguments = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        return None if sparse and NoneType in arguments else example(arguments[0], sparse=sparse)
    if origin is Annotated:
        return example(arguments[0], sparse=sparse)
    if origin is Literal:
        return arguments[-1 if sparse else 0]
    if origin is list:
        return [example(arguments[0], sparse=sparse)] * 2
    if hint in PLAIN_EXAMPLES:
        return False if sparse and hint is bool else PLAIN_EXAMPLES[hint]
    return 2 if issubclass(hint, Person) else example_values(hint, sparse=sparse)


def example_values(shape: type[Values], *, sparse):
    fields = shape.model_fields.items()
    return {name: NAMED_EXAMPLES.get(name) or example(field.annotation, sparse=sparse) for name, field in fields}


@pytest.mark.parametrize("sparse", [False, True])
@pytest.mark.parametrize("key", EVENT_TYPES)
def test_every_event_is_put_into_words_and_stored_as_it_was_loaded(key, sparse):
    stored = {"type": key, **example_values(EVENT_TYPES[key], sparse=sparse)}
    event = load(stored, NAMES)
    assert json.loads(json.dumps(event.stored())) == stored
    sentence = event.sentence().removesuffix("None is running.")
    assert sentence
    assert [leak for leak in ("None", "{", "=", "someone") if leak in sentence] == []
    assert load(stored, Names()).sentence()


def test_two_events_cannot_share_a_key():
    with pytest.raises(TypeError, match="news-posted"):

        class Twin(HistoryEvent, key="news-posted"):
            pass


@pytest.mark.parametrize(
    "stored",
    [
        {},
        {"type": ["news-posted"]},
        {"type": "no-such-event"},
        {"type": "news-posted"},
        {"type": "news-posted", "by": "Olive"},
        {"type": "news-posted", "by": True},
        {"type": "news-posted", "by": 1, "more": 1},
        {"type": "challenge-lapsed", "battle": [[1], []]},
        {"type": "grant-note", "reason": "x" * 301},
        {"type": "arms-changed", "warlord": 1, "arms": "plaid"},
        {"type": "ruled-in-own-battle", "ruling": {"type": "ruled-in-own-battle", "ruling": {}}},
    ],
)
def test_a_malformed_event_is_not_loaded(stored):
    with pytest.raises(ValueError, match=r"this|validation error"):
        load(stored, NAMES)


def test_an_event_is_about_everyone_whom_it_names_but_the_actor():
    event = load({"type": "players-invited", "by": 1, "seats": [4, 2, 3], "honor": 0}, NAMES)
    assert (event.sentence(), event.seat_numbers()) == ("Olive invited Cat, Ann and Bob.", [4, 2, 3])


def test_a_battle_of_four_is_told_by_sides():
    odo, amaury, bleddyn, conan = warlords = [WarlordRef.look_up(number, NAMES) for number in (1, 2, 3, 4)]
    arranged = battles.BattleArranged(attackers=[odo, amaury], defenders=[bleddyn, conan], steward=None)
    assert arranged.sentence() == "Odo and Amaury are to meet Bleddyn and Conan."
    earnings = [
        results.Earnings(warlord=warlord, side=side, fate=Fate.FIELD, honor=2, held=True)
        for warlord, side in zip(warlords, (0, 0, 1, 1), strict=True)
    ]
    fought = results.BattleFought(result=results.ResultInBrief(winner=1, earnings=earnings))
    assert fought.sentence().startswith("Bleddyn and Conan defeated Odo and Amaury. Odo earned 2 honor; Amaury")
    assert fought.seat_numbers() == [1, 2, 3, 4]


def test_pronouns_come_from_the_warlord():
    event = load({"type": "warlord-fell", "warlord": 1, "heir": 2}, replace(NAMES, pronouns={1: SHE}))
    assert event.sentence() == "Odo fell. Her heir, Amaury, takes up the banner."


def test_highlights_are_told_from_clerical_lines():
    assert results.ResultConfirmed.is_highlight
    assert not results.ResultReported.is_highlight
    assert not seats.SeatRenamed.is_highlight


@pytest.mark.parametrize(
    ("text", "expected"),
    [("Bolesław", "boleslaw"), ("D’ATHÉE", "d'athee"), ("Athe\u0301e", "athee"), ("Æthelræd Groß", "aethelraed gross")],
)
def test_plain_text_has_no_case_or_accents(text, expected):
    assert plain(text) == expected


def test_a_battles_number_is_taken_out_of_a_search():
    assert SearchTerms.parse("Ransom  BATTLE 12") == SearchTerms(frozenset({"ransom"}), frozenset({12}))
    assert SearchTerms.parse("battle 12th").battles == frozenset()
