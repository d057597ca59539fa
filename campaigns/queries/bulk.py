"""Rows of a whole campaign, fetched a batch at a time and sorted out by what they belong to."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import TypeVar

from campaigns.models import Ambush, Campaign, Result
from campaigns.models.battles import Status
from campaigns.queries.battles.fights import Fight
from campaigns.queries.battles.many import FightReader

BATCH = 200
_T = TypeVar("_T")


def grouped(rows: Iterable[_T], by: str) -> dict[int, list[_T]]:
    """The rows by their attribute named `by`. A key with no rows gives an empty list."""
    groups = defaultdict(list)
    for row in rows:
        groups[getattr(row, by)].append(row)
    return groups


def batches(items: Iterable[_T], size: int) -> Iterator[list[_T]]:
    left = iter(items)
    while batch := list(islice(left, size)):
        yield batch


@dataclass(frozen=True)
class BattleRecord:
    fight: Fight
    # Every revision, oldest first.
    results: list[Result]
    # By participant's primary key, with their secrets. What is shown of one must come through `ambushes.seen_ambush`.
    ambushes: dict[int, list[Ambush]]

    @property
    def current_result(self) -> Result | None:
        return next((result for result in self.results if result.current), None)

    @property
    def confirmed_result(self) -> Result | None:
        return self.current_result if self.fight.battle.status == Status.CONFIRMED else None


def battle_records(campaign: Campaign, *, by_round: bool = False) -> Iterator[BattleRecord]:
    """Every battle, with only one batch in memory. Read them inside a `snapshot`."""
    order = ("round__number", "number") if by_round else ("number",)
    reader = FightReader(campaign)
    for keys in batches(campaign.battles.order_by(*order).values_list("pk", flat=True), BATCH):
        found = reader.by_key(keys)
        results = grouped(Result.objects.filter(battle__in=keys).order_by("revision"), "battle_id")
        ambushes = grouped(Ambush.objects.filter(participant__battle__in=keys).order_by("number"), "participant_id")
        for key in keys:
            fight = found[key]
            laid = {participant.pk: ambushes[participant.pk] for participant in fight.participants}
            yield BattleRecord(fight, results[key], laid)
