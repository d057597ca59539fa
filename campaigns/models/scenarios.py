"""The scenarios that a campaign's organizers have written, and the rules of a battle that has one."""

import json
from functools import lru_cache
from typing import Any

from django.db import models

from campaigns.models.campaigns import Campaign, ruleset
from campaigns.models.json_types import Json
from campaigns.rules.rulebooks.ruleset import Ruleset
from campaigns.rules.scenarios import Scenario, with_objectives


class OwnScenario(models.Model):
    """A round or a battle takes a copy, so changing this changes neither."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="scenarios")
    number = models.PositiveIntegerField()
    scenario: Json[dict[str, Any]] = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="scenario_number")]


def battle_rules(digest: str, scenario: dict[str, Any] | None, attacker: int) -> Ruleset:
    """From a battle's columns."""
    return _rules_under(digest, json.dumps(scenario), attacker) if scenario else ruleset(digest)


@lru_cache(maxsize=64)
def _rules_under(digest: str, scenario: str, attacker: int) -> Ruleset:
    return with_objectives(ruleset(digest), Scenario.model_validate_json(scenario), attacker)
