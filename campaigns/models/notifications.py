"""The outbox, and the reminders that have been given."""

from typing import Any

from django.db import models

from campaigns.models.accounts import User
from campaigns.models.campaigns import Campaign
from campaigns.models.json_types import Json
from campaigns.models.seats import Seat


class Notice(models.Model):
    """A row of the outbox. It is written with the change that it tells of, and the clock sends it afterwards."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    # The keys of a `Channel` and of a `NoticeKind`. The kind's fields give the types of the values.
    channel = models.CharField(max_length=20)
    kind = models.CharField(max_length=20)
    values: Json[dict[str, Any]] = models.JSONField(default=dict)
    # With no seat, it is for the whole club.
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="notices")
    battle = models.ForeignKey("campaigns.Battle", models.CASCADE, null=True, related_name="+")
    attempts = models.PositiveSmallIntegerField(default=0)
    due_at = models.DateTimeField(db_index=True)


class Reminder(models.Model):
    """The deadline for orders of which an account was last reminded."""

    user = models.ForeignKey(User, models.CASCADE, related_name="reminders")
    battle = models.ForeignKey("campaigns.Battle", models.CASCADE, related_name="+")
    deadline = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "battle"], name="one_reminder_per_battle")]
