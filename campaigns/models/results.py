"""The revisions of a battle's result."""

from django.db import models
from django.db.models import Q

from campaigns.models.battles import Battle
from campaigns.models.json_types import Json
from campaigns.models.seats import Seat
from campaigns.rules.results.report import Report, ReportJson


class Result(models.Model):
    """One revision of a battle's result. Only `current` and `assents` ever change."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="results")
    revision = models.PositiveIntegerField()
    data: Json[ReportJson] = models.JSONField()
    # The index of the participant who reported it. An organizer's ruling has none.
    reporter = models.PositiveSmallIntegerField(null=True)
    # The indexes of those who confirmed it while it still needed someone else's word.
    assents: Json[list[int]] = models.JSONField(default=list)
    author = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    reason = models.TextField(default="")
    current = models.BooleanField(default=True)
    at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["battle", "revision"], name="result_revision"),
            models.UniqueConstraint(fields=["battle"], condition=Q(current=True), name="one_current_result"),
        ]

    @property
    def report(self) -> Report:
        return Report.from_json(self.data)
