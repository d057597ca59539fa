"""Reminding players of orders that are nearly due.

The clock looks for them afresh each time, so an action that moves a deadline or changes an address need do nothing.
"""

from datetime import datetime

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from campaigns.models import Notice, Participant, Reminder
from campaigns.models.battles import Status
from campaigns.notifications.battle_notices import REMIND_AHEAD, OrdersDue, OrdersReminder
from campaigns.notifications.channels import enqueue


def queue_owed(now: datetime) -> None:
    """Put a reminder in the outbox, once for each deadline. Any number of workers may call this at once."""
    for participant in _candidates(now):
        battle = participant.battle
        with transaction.atomic():
            if _claim(participant) and not _has_unsent_notice(participant):
                enqueue(OrdersReminder(), battle.campaign, now, seats=[participant.seat_id], battle=battle)


def _candidates(now: datetime) -> QuerySet[Participant]:
    """This only narrows the search. Before a reminder is sent, `who_must_act` is asked whether it is needed."""
    given = Reminder.objects.filter(
        user=OuterRef("seat__user"), battle=OuterRef("battle"), deadline=OuterRef("battle__orders_due")
    )
    soon = Participant.objects.filter(battle__status=Status.ORDERS, battle__wake_at__range=(now, now + REMIND_AHEAD))
    unsealed = soon.filter(battle__orders_due__isnull=False, fingerprint="")
    reachable = unsealed.filter(seat__user__wants_mail=True).exclude(seat__user__email="")
    return reachable.exclude(Exists(given)).select_related("seat", "battle__campaign")


def _claim(participant: Participant) -> bool:
    """Note that he is reminded of this deadline. False if another worker was first."""
    deadline = participant.battle.orders_due
    assert deadline
    whose = {"user_id": participant.seat.user_id, "battle": participant.battle}
    Reminder.objects.filter(**whose).exclude(deadline=deadline).delete()
    _, created = Reminder.objects.get_or_create(**whose, defaults={"deadline": deadline})
    return created


def _has_unsent_notice(participant: Participant) -> bool:
    """A notice about these orders that has yet to go is reminder enough."""
    kinds = [OrdersDue.key, OrdersReminder.key]
    return Notice.objects.filter(seat=participant.seat, battle=participant.battle, kind__in=kinds).exists()
