"""The scenarios that a campaign's organizers have written."""

from typing import Any

from django.db import models

from campaigns.models.campaigns import Campaign
from campaigns.models.json_types import Json


class OwnScenario(models.Model):
    """A round or a battle takes a copy, so changing this changes neither."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="scenarios")
    number = models.PositiveIntegerField()
    scenario: Json[dict[str, Any]] = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="scenario_number")]
