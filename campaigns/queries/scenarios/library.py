"""The scenarios that a campaign can choose from: its own, and then those that come with the product."""

from typing import NamedTuple

from campaigns.models import Campaign
from campaigns.rules.refusal import Problem
from campaigns.rules.scenarios import Scenario, shipped_scenarios

MOST_OWN_SCENARIOS = 40


class ListedScenario(NamedTuple):
    key: str
    scenario: Scenario
    # Only one of the campaign's own has a number.
    number: int | None = None


def library_of(campaign: Campaign) -> list[ListedScenario]:
    rows = campaign.scenarios.order_by("number")
    own = [ListedScenario(f"own-{row.number}", Scenario.model_validate(row.scenario), row.number) for row in rows]
    return own + [ListedScenario(key, scenario) for key, scenario in shipped_scenarios().items()]


def obstacle_to_adding(library: list[ListedScenario]) -> Problem | None:
    if sum(1 for listed in library if listed.number) < MOST_OWN_SCENARIOS:
        return None
    return Problem("too-many", f"A campaign can keep {MOST_OWN_SCENARIOS} scenarios of its own. Delete one first.")
