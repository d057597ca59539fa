"""The deadlines that a player has still to meet."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, Max, Q

from campaigns.models import Battle, Campaign, ChronicleEntry, Seat
from campaigns.models.battles import DEADLINE_NAMES, Status
from campaigns.queries.battles.fights import fights
from campaigns.queries.battles.who_must_act import (
    PublicBattle,
    battles_played_by,
    public_battles,
    public_rows,
    who_must_act,
)
from campaigns.text.events.base import EntryKind

# The status that each deadline ends. A challenge stays out of the calendar until it is accepted.
_STATUS_ENDED_BY = {"orders_due": Status.ORDERS, "play_due": Status.REVEALED, "confirm_due": Status.REPORTED}
# A deadline is set or moved only by a ruling or a report, and the chronicle is only added to.
_REVISING = (EntryKind.RULING, EntryKind.RESULT)


class DateRevision(NamedTuple):
    """Both rise whenever a battle's dates move."""

    number: int
    at: datetime


@dataclass(frozen=True)
class CalendarDate:
    battle: Battle
    stage: str
    due: datetime
    summary: str
    revision: DateRevision


def dates_of(campaign: Campaign, seat: Seat) -> list[CalendarDate]:
    rows = public_rows(battle__in=battles_played_by([seat.pk]))
    states = {battle.pk: battle for battle in public_battles(rows)}
    revisions = _revisions(list(states))
    dates = []
    for fight in fights(campaign, pk__in=list(states), status__in=list(_STATUS_ENDED_BY.values())):
        battle = fight.battle
        revision = revisions.get(battle.pk, DateRevision(0, battle.round.opened_at))
        for field, due in battle.unmet_deadlines.items():
            if _must_meet(seat, states[battle.pk], field):
                summary = f"{DEADLINE_NAMES[field]}: {fight.title}"
                dates.append(CalendarDate(battle, field.removesuffix("_due"), due, summary, revision))
    return sorted(dates, key=lambda date: date.due)


def _must_meet(seat: Seat, battle: PublicBattle, deadline: str) -> bool:
    """A calendar looks ahead, so ask who will be awaited when the battle has come to this deadline."""
    by_then = battle._replace(status=_STATUS_ENDED_BY[deadline])
    return seat.pk in who_must_act(by_then).seats


def _revisions(battles: list[int]) -> dict[int, DateRevision]:
    entries = ChronicleEntry.objects.filter(battle__in=battles).exclude(kind=EntryKind.ORDERS)
    rows = entries.values_list("battle").annotate(count=Count("pk", filter=Q(kind__in=_REVISING)), last=Max("at"))
    return {battle: DateRevision(count, last) for battle, count, last in rows}
