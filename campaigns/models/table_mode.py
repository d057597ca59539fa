"""What table mode keeps of a battle in play."""

from django.db import models

from campaigns.models.battles import Battle
from campaigns.models.json_types import Json
from campaigns.rules.table_mode.tally import TapJson


class Tap(models.Model):
    """One press in table mode. The phone names it, so that sending it again adds nothing."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="taps")
    key = models.CharField(max_length=40)
    # The index of the participant whose phone sent it.
    sender = models.PositiveSmallIntegerField()
    data: Json[TapJson] = models.JSONField()
    at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["battle", "key"], name="tap_once")]
