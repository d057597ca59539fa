"""Working out who is owed a reminder, from how things stand. Nothing that moves a deadline or an address need ask."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from campaigns.models import Mail, Participant, Reminder
from campaigns.models.battles import Status

AHEAD = timedelta(hours=24)


def queue_owed(now: datetime) -> None:
    """Put a reminder in the outbox, once for each deadline. Any number of workers may call this at once."""
    for participant in _owed(now):
        with transaction.atomic():
            # A mail about these orders that has yet to go is reminder enough.
            unsent = Mail.objects.filter(
                seat=participant.seat, battle=participant.battle, kind__in=["orders", "reminder"]
            )
            if _claim(participant) and not unsent.exists():
                Mail.objects.create(seat=participant.seat, battle=participant.battle, kind="reminder", due_at=now)


def _owed(now: datetime) -> QuerySet[Participant]:
    given = Reminder.objects.filter(
        user=OuterRef("seat__user"), battle=OuterRef("battle"), deadline=OuterRef("battle__orders_due")
    )
    soon = Participant.objects.filter(battle__status=Status.ORDERS, battle__wake_at__range=(now, now + AHEAD))
    late = soon.filter(battle__orders_due__isnull=False, fingerprint="")
    reachable = late.filter(seat__user__wants_mail=True).exclude(seat__user__email="")
    return reachable.exclude(Exists(given)).select_related("seat", "battle")


def _claim(participant: Participant) -> bool:
    deadline = participant.battle.orders_due
    assert deadline
    whose = {"user_id": participant.seat.user_id, "battle": participant.battle}
    Reminder.objects.filter(**whose).exclude(deadline=deadline).delete()
    return Reminder.objects.get_or_create(**whose, defaults={"deadline": deadline})[1]
