"""Reminding the club of a deadline that is less than a day away. The clock looks for them afresh each time."""

from datetime import datetime

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from campaigns.models import Battle, Notice
from campaigns.models.discord import ClubReminder
from campaigns.notifications.battle_notices import REMIND_AHEAD
from campaigns.notifications.channels import enqueue
from campaigns.notifications.club_notices import DeadlineNear, RoundPaired


def queue_owed(now: datetime) -> None:
    """Put one reminder in the outbox for all the battles that share a deadline. Workers may call this at once."""
    for battle in _candidates(now):
        assert battle.wake_at
        with transaction.atomic():
            _, is_first = ClubReminder.objects.get_or_create(campaign=battle.campaign, deadline=battle.wake_at)
            if is_first and not _has_unsent_pairings(battle):
                enqueue(DeadlineNear(deadline=battle.wake_at), battle.campaign, now)


def _candidates(now: datetime) -> QuerySet[Battle]:
    given = ClubReminder.objects.filter(campaign=OuterRef("campaign"), deadline=OuterRef("wake_at"))
    soon = Battle.objects.filter(wake_at__range=(now, now + REMIND_AHEAD), campaign__hidden_until=None)
    connected = soon.filter(campaign__discord__address__gt="")
    return connected.exclude(Exists(given)).select_related("campaign", "round").order_by("wake_at")


def _has_unsent_pairings(battle: Battle) -> bool:
    """Pairings that have yet to go name the deadline, and are reminder enough."""
    values = RoundPaired(round=battle.round.number).model_dump()
    return Notice.objects.filter(campaign=battle.campaign, kind=RoundPaired.key, values=values).exists()
