"""Rows as the references that events hold."""

from collections.abc import Iterable

from campaigns.models import Participant, Seat, Warlord
from campaigns.queries.battles.fights import Fight
from campaigns.rules.results.report import SIDES
from campaigns.text.events.references import SeatRef, WarlordRef
from campaigns.text.events.values import Matchup


def seat_ref(seat: Seat) -> SeatRef:
    return SeatRef(seat.number, seat.name)


def warlord_ref(who: Warlord | Participant) -> WarlordRef:
    warlord = who.warlord if isinstance(who, Participant) else who
    return WarlordRef(warlord.number, warlord.name, seat=who.seat.number, pronouns=warlord.pronouns)


def warlord_refs(several: Iterable[Warlord | Participant]) -> list[WarlordRef]:
    return [warlord_ref(who) for who in several]


def matchup(fight: Fight) -> Matchup:
    return Matchup([warlord_refs(fight.on_side(side)) for side in SIDES])
