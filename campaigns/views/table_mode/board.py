"""What table mode hands to its template and to its script."""

import secrets
from dataclasses import replace
from typing import Any

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString

from campaigns.models import Ambush
from campaigns.pictures.turn_track import track_svg
from campaigns.queries.table_mode.board import Board, Camp
from campaigns.rules.orders.seal import fingerprint
from campaigns.rules.results.bounds import limits
from campaigns.rules.table_mode.projection import reckoner
from campaigns.rules.table_mode.tally import EXITS, TURN, Mark, Tally, deed_counter, exit_counter

FIRST_TURN = f"mark {TURN} 1"


def _counter(tally: Tally, counter: str) -> dict[str, str]:
    """A counter's name, and the words of its two buttons."""
    last = tally.last(counter)
    return {
        "counter": counter,
        "mark": f"mark {counter} {last + 1}",
        "undo": " ".join(tally.keys([Mark(counter, last)])),
    }


def _track(table: Board, camp: Camp) -> SafeString:
    return track_svg(camp.fielded.stance.hold, camp.account.turns, table.tally.turns)


def _card(table: Board, camp: Camp) -> dict[str, Any]:
    tally, index = table.tally, camp.participant.index
    armies = [each.fielded for each in table.camps]
    most = limits(table.fight.rules, replace(camp.fielded, sprung=len(camp.ambushes)), armies)
    deeds = [
        _counter(tally, deed_counter(index, deed.key))
        | {"name": deed.name, "each": str(deed.values[camp.fielded.motivation]), "count": str(count)}
        for deed, count in zip(table.fight.rules.tallied_deeds, camp.account.deeds.values(), strict=True)
        if count or most[deed.counts]
    ]
    return {
        "camp": camp,
        "track": _track(table, camp),
        "deeds": deeds,
        "exits": [(fate, exit_counter(index, fate)) for fate in EXITS],
        "undo_exit": " ".join(tally.keys(tally.exits(index))),
    }


def ambush_context(table: Board) -> dict[str, Any]:
    return {"table": table, "covers": Ambush.Cover.choices, "nonce": secrets.token_hex(8)}


def board(table: Board) -> dict[str, Any]:
    """The viewer's own side comes first."""
    camps = sorted(table.camps, key=lambda camp: not camp.is_commanded)
    reckoners = [reckoner(table.fight.rules, camp.fielded, camp.outlook.award.subtotal) for camp in table.camps]
    return ambush_context(table) | {
        "turn": _counter(table.tally, TURN),
        "first_turn": FIRST_TURN,
        "cards": [_card(table, camp) for camp in camps],
        "start": {"state": _state(table), "reckoners": reckoners},
    }


def _state(table: Board) -> dict[str, Any]:
    return {
        "poll": reverse("table_poll", args=[table.fight.battle.stamp, table.taps]),
        "seen": table.taps,
        "marks": table.tally.marks,
        "open": table.may_tap,
        "differs": bool(table.rivals),
        "unplaced": [ambush.place_press for _, ambush in table.unplaced],
        # A part is drawn again only when its version moves, so that a place half typed is not swept away.
        "versions": {
            f"ambushes-{camp.participant.index}": fingerprint(f"{camp.ambushes}{table.may_lay}") for camp in table.camps
        },
    }


def update(request: HttpRequest, table: Board) -> dict[str, Any]:
    """The marks as they stand, and the parts of the page that only the server draws."""
    context = ambush_context(table)
    names = ["remarks", "doubts", "unplaced"] if table.may_tap else ["remarks", "doubts"]
    parts = {name: render_to_string(f"table_mode/{name}.html", context) for name in names}
    for camp in table.camps:
        parts[f"track-{camp.participant.index}"] = _track(table, camp)
        parts[f"ambushes-{camp.participant.index}"] = render_to_string(
            "table_mode/ambushes.html", context | {"camp": camp}, request
        )
    return _state(table) | {"parts": parts}
