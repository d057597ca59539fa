"""The deadlines that a player has still to meet."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Max, Q

from campaigns.models import Battle, Campaign, ChronicleEntry, Participant, Result, Seat
from campaigns.models.battles import DEADLINE_NAMES, Status
from campaigns.queries.battles.fights import Fight, fights

_DATED = (Status.ORDERS, Status.REVEALED, Status.REPORTED)
# A deadline is set or moved only by a ruling or a report, and the chronicle is only added to.
_REVISING = (ChronicleEntry.Kind.RULING, ChronicleEntry.Kind.RESULT)


@dataclass(frozen=True)
class Date:
    battle: Battle
    stage: str
    due: datetime
    summary: str
    # Both rise whenever the date moves.
    revision: int
    revised_at: datetime


def dates_of(campaign: Campaign, seat: Seat) -> list[Date]:
    own = Participant.objects.filter(Q(seat=seat) | Q(steward=seat)).values("battle")
    ahead = fights(campaign, pk__in=own, status__in=_DATED)
    battles = [fight.battle.pk for fight in ahead]
    reporters = dict(Result.objects.filter(battle__in=battles, current=True).values_list("battle", "reporter"))
    revisions = _revisions(battles)
    found = []
    for fight in ahead:
        battle = fight.battle
        revision, revised_at = revisions.get(battle.pk, (0, battle.round.opened_at))
        for field, due in _unmet(fight, seat, reporters.get(battle.pk)):
            summary = f"{DEADLINE_NAMES[field]}: {fight.title}"
            found.append(Date(battle, field.removesuffix("_due"), due, summary, revision, revised_at))
    return sorted(found, key=lambda date: date.due)


def _revisions(battles: list[int]) -> dict[int, tuple[int, datetime]]:
    entries = ChronicleEntry.objects.filter(battle__in=battles).exclude(kind=ChronicleEntry.Kind.ORDERS)
    rows = entries.values_list("battle").annotate(count=Count("pk", filter=Q(kind__in=_REVISING)), last=Max("at"))
    return {battle: (count, last) for battle, count, last in rows}


def _unmet(fight: Fight, seat: Seat, reporter: int | None) -> Iterator[tuple[str, datetime]]:
    """He meets the one for orders by sealing. The one for confirming is not his if he made the report."""
    spoken_for = [
        participant for participant in fight.participants if seat.pk in (participant.seat_id, participant.steward_id)
    ]
    is_his = {
        "orders_due": any(
            participant.seat_id == seat.pk and not participant.is_sealed for participant in fight.participants
        ),
        "play_due": True,
        "confirm_due": any(participant.index != reporter for participant in spoken_for),
    }
    return ((field, due) for field, due in fight.battle.unmet_deadlines.items() if is_his[field])
