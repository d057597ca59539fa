"""Rounds, byes and pickup games."""

from typing import Any

from django.db import models

from campaigns.models.campaigns import Campaign
from campaigns.models.json_types import Json
from campaigns.models.seats import Seat
from campaigns.rules.orders.seal import fingerprint
from campaigns.rules.scenarios import Scenario
from campaigns.text.rounds import round_title


class Round(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="rounds")
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=80, default="")
    # The `Scenario` that its battles start with.
    scenario: Json[dict[str, Any] | None] = models.JSONField(null=True)
    opened_at = models.DateTimeField()
    # False while it awaits its pairings: a challenge began it, or they were withdrawn.
    is_paired = models.BooleanField(default=True)
    # The deadlines that its battles start with.
    orders_due = models.DateTimeField(null=True)
    play_due = models.DateTimeField(null=True)
    confirm_days = models.PositiveSmallIntegerField(null=True)
    # Set when it closes, which is when byes and forfeits are paid.
    moment = models.PositiveIntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="round_number")]

    @property
    def title(self) -> str:
        return round_title(self.number, self.name)

    @property
    def played_scenario(self) -> Scenario | None:
        return Scenario.from_json(self.scenario)

    @property
    def story_version(self) -> str:
        scenario = self.played_scenario
        return fingerprint(f"{self.name}\n{scenario and scenario.version}")

    @property
    def is_open(self) -> bool:
        return self.moment is None

    @property
    def awaits_pairings(self) -> bool:
        return self.is_open and not self.is_paired

    @property
    def version(self) -> str:
        return "-".join(str(due and int(due.timestamp())) for due in (self.orders_due, self.play_due))


class Bye(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="byes")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="byes")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "seat"], name="one_bye_per_round")]


class Pickup(models.Model):
    """Marks a battle that two players started by themselves, or a recorded game that no one had arranged.

    It is filed under the latest round, even a closed one, but is no part of that round's draw: it does not hold the
    round open, and has no bearing on what byes and forfeits are paid.
    """

    battle = models.OneToOneField("campaigns.Battle", models.CASCADE, related_name="pickup")
