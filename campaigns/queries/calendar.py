"""The deadlines that a player has still to meet."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q

from campaigns.models import Battle, Campaign, Seat, Side
from campaigns.models.battles import UNSETTLED, Status
from campaigns.queries.fights import Fight, fights


@dataclass(frozen=True)
class Date:
    battle: Battle
    stage: str
    due: datetime
    summary: str


def dates_of(campaign: Campaign, seat: Seat) -> list[Date]:
    own = Side.objects.filter(Q(seat=seat) | Q(steward=seat)).values("battle")
    found = (date for fight in fights(campaign, pk__in=own, status__in=UNSETTLED) for date in _dates(fight))
    return sorted(found, key=lambda date: date.due)


def _dates(fight: Fight) -> Iterator[Date]:
    battle = fight.battle
    for stage, due, words, ahead in (
        ("orders", battle.orders_due, "Orders due", (Status.ORDERS,)),
        ("play", battle.play_due, "Game due", (Status.ORDERS, Status.REVEALED)),
        ("confirm", battle.confirm_due, "Confirmation due", (Status.REPORTED,)),
    ):
        if due and battle.status in ahead:
            yield Date(battle, stage, due, f"{words}: {fight.title}")
