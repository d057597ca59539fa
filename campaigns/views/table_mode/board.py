"""What table mode hands to its template and to its script."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString

from campaigns.models import Ambush
from campaigns.pictures.turn_track import track_svg
from campaigns.queries.orders.builder import FieldedTroop, fielded_troops
from campaigns.queries.table_mode.board import Board, Camp
from campaigns.rules.orders.seal import fingerprint
from campaigns.rules.results.bounds import most_of
from campaigns.rules.results.honor import deed_value
from campaigns.rules.results.report import Fate
from campaigns.rules.scenarios import ObjectiveDeed
from campaigns.rules.table_mode.buttons import mark_words, undo_words
from campaigns.rules.table_mode.projection import offline_tables
from campaigns.rules.table_mode.tally import (
    EXITS,
    NOBODY,
    TURN,
    Mark,
    Tally,
    credit_counter,
    deed_counter,
    exit_counter,
)

FIRST_TURN = mark_words(TURN, 1)


@dataclass(frozen=True)
class CounterButtons:
    """A counter's name, and the words of the buttons that add to it and take back its last mark."""

    counter: str
    mark: str
    undo: str
    may_undo: bool


@dataclass(frozen=True)
class DeedCounter:
    name: str
    honor_each: int
    count: int
    buttons: CounterButtons


@dataclass(frozen=True)
class ExitButton:
    fate: Fate
    counter: str
    mark: str


@dataclass(frozen=True)
class CreditButton:
    """Credits an enemy, or no one, with a warlord's capture or death."""

    label: str
    captor: str
    mark: str
    is_chosen: bool


@dataclass(frozen=True)
class CampCard:
    """The context of `table_mode/participant.html`."""

    camp: Camp
    track: SafeString
    deeds: list[DeedCounter]
    objectives: list[DeedCounter]
    exits: list[ExitButton]
    undo_exit: str
    # Empty in a duel, where it goes without saying.
    credits: list[CreditButton]
    army_heading: str
    # Each skill's name and level. A tournament has none.
    skills: Iterable[tuple[str, int]]
    troops: list[FieldedTroop]


def _counter_buttons(tally: Tally, counter: str) -> CounterButtons:
    last = tally.last(counter)
    last_keys = tally.keys([Mark(counter, last)])
    return CounterButtons(
        counter, mark=mark_words(counter, last + 1), undo=undo_words(last_keys), may_undo=bool(last_keys)
    )


def _deed_counters(table: Board, camp: Camp, *, objectives: bool) -> list[DeedCounter]:
    """A deed that he cannot do gets no counter, unless it has been tapped. Each ambush that he laid may yet spring."""
    rules = table.fight.rules
    armies = [other.fielded for other in table.camps]
    own = replace(camp.fielded, sprung=len(camp.ambushes))
    deeds = (deed for deed in rules.tallied_deeds if isinstance(deed, ObjectiveDeed) == objectives)
    return [
        DeedCounter(
            name=deed.name,
            honor_each=deed_value(rules, camp.fielded, deed),
            count=camp.account.deeds[deed.key],
            buttons=_counter_buttons(table.tally, deed_counter(camp.participant.index, deed.key)),
        )
        for deed in deeds
        if most_of(rules, own, armies, deed) or camp.account.deeds[deed.key]
    ]


def _exit_button(tally: Tally, index: int, fate: Fate) -> ExitButton:
    counter = exit_counter(index, fate)
    return ExitButton(fate, counter, mark=mark_words(counter, tally.turns))


def _credit_buttons(table: Board, camp: Camp) -> list[CreditButton]:
    if table.fight.is_duel:
        return []
    index = camp.participant.index
    labels = {str(enemy.index): enemy.warlord.name for enemy in camp.participant.enemies} | {NOBODY: "No one"}
    nth = table.tally.last_credit(index) + 1
    chosen = table.tally.credited(index)
    return [
        CreditButton(label, captor, mark=mark_words(credit_counter(index, captor), nth), is_chosen=captor == chosen)
        for captor, label in labels.items()
    ]


def _track(table: Board, camp: Camp) -> SafeString:
    return track_svg(camp.fielded.stance.hold, camp.account.turns, table.tally.turns)


def _card(table: Board, camp: Camp) -> CampCard:
    tally = table.tally
    index = camp.participant.index
    rules = table.fight.rules
    cost = rules.amount(camp.fielded.cost)
    return CampCard(
        camp=camp,
        track=_track(table, camp),
        deeds=_deed_counters(table, camp, objectives=False),
        objectives=_deed_counters(table, camp, objectives=True),
        exits=[_exit_button(tally, index, fate) for fate in EXITS],
        undo_exit=undo_words(tally.keys(tally.exits(index))),
        credits=_credit_buttons(table, camp),
        army_heading=f"Army, {cost}" if rules.event else f"Skills and army, {cost}",
        skills=() if rules.event else camp.participant.estate.skills,
        troops=fielded_troops(camp.fielded.domain, camp.participant.orders),
    )


def _own_first(camps: list[Camp]) -> list[Camp]:
    """The viewer's own camp, then those of his allies, then the other side's."""
    first = next((camp for camp in camps if camp.is_commanded), camps[0])
    return sorted(camps, key=lambda camp: (camp.fielded.side != first.fielded.side, not camp.is_commanded))


def ambush_context(table: Board) -> dict[str, Any]:
    """What `table_mode/ambushes.html` needs besides a `camp` and what was `typed`."""
    return {"table": table, "covers": Ambush.Cover.choices, "nonce": secrets.token_hex(8)}


def board_context(table: Board) -> dict[str, Any]:
    """The context of `table_mode/page.html`."""
    armies = [camp.fielded for camp in table.camps]
    reckoners = [
        offline_tables(table.fight.rules, armies, index, camp.outlook.award.subtotal)
        for index, camp in enumerate(table.camps)
    ]
    return ambush_context(table) | {
        "battle": table.fight.battle,
        "may_tap": table.may_tap,
        "turn": _counter_buttons(table.tally, TURN),
        "first_turn": FIRST_TURN,
        "cards": [_card(table, camp) for camp in _own_first(table.camps)],
        "start": {"state": _state(table), "reckoners": reckoners},
    }


def _state(table: Board) -> dict[str, Any]:
    """What static/scripts/table.js keeps of the table."""
    return {
        # Not `path_to`: this address changes with every tap, so it is not worth remembering.
        "poll": reverse("table_poll", args=[table.fight.battle.stamp, table.tap_count]),
        "seen": table.tap_count,
        "marks": table.tally.marks,
        "open": table.may_tap,
        "differs": bool(table.honor_gaps),
        "unplaced": [unplaced.ambush.place_press for unplaced in table.unplaced],
        # A part is drawn again only when its version moves, so that a place half typed is not swept away.
        "versions": {
            f"ambushes-{camp.participant.index}": fingerprint(f"{camp.ambushes}{table.may_lay}") for camp in table.camps
        },
    }


def board_update(request: HttpRequest, table: Board) -> dict[str, Any]:
    """The marks as they stand, and the parts of the page that only the server draws."""
    context = ambush_context(table) | {"typed": {}}
    names = ["remarks", "doubts"]
    if table.may_tap:
        names.append("unplaced")
    parts = {name: render_to_string(f"table_mode/{name}.html", context) for name in names}
    for camp in table.camps:
        index = camp.participant.index
        parts[f"track-{index}"] = _track(table, camp)
        parts[f"ambushes-{index}"] = render_to_string("table_mode/ambushes.html", context | {"camp": camp}, request)
    return _state(table) | {"parts": parts}
