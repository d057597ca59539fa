"""The outbox, and the reminders that have been given."""

from django.db import models

from campaigns.models.accounts import User
from campaigns.models.seats import Seat


class Mail(models.Model):
    """The outbox. A row is written with the change that it tells of, and the clock sends it after the commit."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="mail")
    battle = models.ForeignKey("campaigns.Battle", models.CASCADE, related_name="mail")
    kind = models.CharField(max_length=20)
    attempts = models.PositiveSmallIntegerField(default=0)
    due_at = models.DateTimeField(db_index=True)


class Reminder(models.Model):
    """The deadline for orders of which an account was last reminded."""

    user = models.ForeignKey(User, models.CASCADE, related_name="reminders")
    battle = models.ForeignKey("campaigns.Battle", models.CASCADE, related_name="+")
    deadline = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "battle"], name="one_reminder_per_battle")]
