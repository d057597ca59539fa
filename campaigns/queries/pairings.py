"""Proposed pairings, from the campaign's history."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from random import Random

from campaigns.models import Bye, Campaign, Seat, Side
from campaigns.models.battles import Status
from campaigns.queries.standings import standings
from campaigns.rules import pairing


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
