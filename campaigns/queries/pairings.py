"""Proposed pairings, from the campaign's history."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from random import Random
from typing import Any

from campaigns import ambient
from campaigns.models import Bye, Campaign, Round, Seat, Side, Warlord
from campaigns.models.battles import Status
from campaigns.queries.standings import standings
from campaigns.rules import pairing
from campaigns.rules.deadlines import put_off


def meetings(campaign: Campaign) -> dict[int, Counter[int]]:
    """How often each seat has met each other. Under 0 are his byes, a house warlord's battle being one."""
    counted = Side.objects.filter(battle__campaign=campaign).exclude(
        battle__status__in=[Status.CALLED_OFF, Status.VOID]
    )
    seats = [0 if house else seat for seat, house in counted.order_by("battle").values_list("seat", "seat__is_house")]
    byes = [(seat, 0) for seat in Bye.objects.filter(round__campaign=campaign).values_list("seat", flat=True)]
    met: dict[int, Counter[int]] = defaultdict(Counter)
    for first, second in [*zip(seats[::2], seats[1::2], strict=True), *byes]:
        met[first][second] += 1
        met[second][first] += 1
    return met


def propose(
    campaign: Campaign, seats: Sequence[Seat], method: str, chance: Random
) -> tuple[list[tuple[Seat, Seat]], list[Seat]]:
    """The pairs, and whoever is left over."""
    by_id, met = {seat.pk: seat for seat in seats}, meetings(campaign)
    records = [row.record for row in standings(campaign) if row.record.seat in by_id]
    entrants = [pairing.Entrant(r.seat, r.rank, r.earned, met[r.seat][0], met[r.seat]) for r in records]
    proposed = pairing.pair(method, entrants, chance)
    return [(by_id[a], by_id[b]) for a, b in proposed.pairs], [by_id[proposed.bye]] if proposed.bye else []


@dataclass(frozen=True)
class Table:
    """A row of the pairings form. Those who sit out share one, with no number."""

    number: str
    warlords: list[Warlord]
    note: str = ""


def proposal(
    campaign: Campaign,
    warlords: Sequence[Warlord],
    ticked: Collection[str],
    method: str,
    typed: Mapping[str, Any] | None,
) -> list[Table]:
    """The tables to show: as he typed them if he has, or else as proposed for those ticked."""
    numbers: dict[int, str] = (
        {w.seat_id: str(typed.get(f"table-{w.seat.number}", "")) for w in warlords} if typed else {}
    )
    if not typed:
        pairs, left_over = propose(
            campaign, [w.seat for w in warlords if str(w.seat.number) in ticked], method, ambient.chance()
        )
        numbers = {seat.pk: str(number) for number, seats in enumerate([*pairs, left_over], 1) for seat in seats}
    tables, met = defaultdict(list), meetings(campaign)
    for warlord in warlords:
        tables[numbers.get(warlord.seat_id, "")].append(warlord)
    order = sorted(tables, key=lambda number: (not number, len(number), number))
    return [Table(number, tables[number], _note(tables[number], met) if number else "Sitting out") for number in order]


def _note(warlords: list[Warlord], met: dict[int, Counter[int]]) -> str:
    if len(warlords) == 1:
        return "Left over, and not for the first time" if met[warlords[0].seat_id][0] else "Left over"
    return "A rematch" if met[warlords[0].seat_id][warlords[1].seat_id] else ""


def usual_deadlines(campaign: Campaign, now: datetime) -> dict[str, Any]:
    """The last round's deadlines, moved on by as many whole weeks as puts them ahead."""
    last = Round.objects.filter(campaign=campaign.pk, number=campaign.round_number).first()
    if not last:
        return {}
    dues = {name: due for name in ("orders_due", "play_due") if (due := getattr(last, name))}
    weeks = max(1, (now - min(dues.values())).days // 7 + 1) if dues else 0
    return {name: put_off(due, 7 * weeks, campaign.zone) for name, due in dues.items()} | {
        "confirm_days": last.confirm_days
    }
