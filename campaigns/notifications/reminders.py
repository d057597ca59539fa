"""Working out who is owed a reminder, from how things stand. Nothing that moves a deadline or an address need ask."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from campaigns.models import Mail, Reminder, Side
from campaigns.models.battles import Status

AHEAD = timedelta(hours=24)


def queue_owed(now: datetime) -> None:
    """Put a reminder in the outbox, once for each deadline. Any number of workers may call this at once."""
    for side in _owed(now):
        with transaction.atomic():
            # A mail about these orders that has yet to go is reminder enough.
            unsent = Mail.objects.filter(seat=side.seat, battle=side.battle, kind__in=["orders", "reminder"])
            if _claim(side) and not unsent.exists():
                Mail.objects.create(seat=side.seat, battle=side.battle, kind="reminder", due_at=now)


def _owed(now: datetime) -> QuerySet[Side]:
    given = Reminder.objects.filter(
        user=OuterRef("seat__user"), battle=OuterRef("battle"), deadline=OuterRef("battle__orders_due")
    )
    soon = Side.objects.filter(battle__status=Status.ORDERS, battle__wake_at__range=(now, now + AHEAD))
    late = soon.filter(battle__orders_due__isnull=False, fingerprint="")
    reachable = late.filter(seat__user__wants_mail=True).exclude(seat__user__email="")
    return reachable.exclude(Exists(given)).select_related("seat", "battle")


def _claim(side: Side) -> bool:
    deadline = side.battle.orders_due
    assert deadline
    whose = {"user_id": side.seat.user_id, "battle": side.battle}
    Reminder.objects.filter(**whose).exclude(deadline=deadline).delete()
    return Reminder.objects.get_or_create(**whose, defaults={"deadline": deadline})[1]
