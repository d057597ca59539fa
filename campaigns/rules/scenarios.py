"""Scenarios: a briefing, objectives that earn honor, and more or fewer points for either side. All are house rules."""

import tomllib
from collections.abc import Iterable
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field, StrictBool, StrictInt, StringConstraints

from campaigns.rules import points
from campaigns.rules.orders.domain import Domain
from campaigns.rules.orders.seal import fingerprint
from campaigns.rules.orders.stance import Muster
from campaigns.rules.results.report import SIDES, other_side
from campaigns.rules.rulebooks.field_types import Frozen, Label
from campaigns.rules.rulebooks.ruleset import Counts, Deed, Ruleset

LONGEST_BRIEFING = 2000
MOST_OBJECTIVES = 3
MOST_HONOR = 20
MOST_POINTS_CHANGED = 20
_SHIPPED = Path(__file__).parent / "data" / "scenarios.toml"

# In whole army points.
PointsChange = Annotated[StrictInt, Field(ge=-MOST_POINTS_CHANGED, le=MOST_POINTS_CHANGED)]


class OpenTo(StrEnum):
    """Who may win an objective."""

    EITHER = "either"
    ATTACKER = "attacker"
    DEFENDER = "defender"

    @property
    def label(self) -> str:
        return "Either side" if self is OpenTo.EITHER else f"The {self.value}"

    def sides(self, attacker: int) -> tuple[int, ...]:
        if self is OpenTo.EITHER:
            return SIDES
        return (attacker if self is OpenTo.ATTACKER else other_side(attacker),)


class Objective(Frozen):
    name: Label
    honor: Annotated[StrictInt, Field(ge=1, le=MOST_HONOR)]
    open_to: OpenTo = OpenTo.EITHER


class Scenario(Frozen):
    name: Label
    # Markdown.
    briefing: Annotated[str, StringConstraints(max_length=LONGEST_BRIEFING, pattern=r"^[^\x00]*$")] = ""
    objectives: Annotated[tuple[Objective, ...], Field(max_length=MOST_OBJECTIVES)] = ()
    attacker_points: PointsChange = 0
    defender_points: PointsChange = 0
    # It came with the product, and no organizer has changed it.
    is_shipped: StrictBool = False

    @property
    def version(self) -> str:
        return fingerprint(self.model_dump_json())

    def as_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json")

    @classmethod
    def from_json(cls, data: dict[str, Any] | None) -> Self | None:
        return cls.model_validate(data) if data else None

    def points_change(self, rules: Ruleset, *, attacks: bool) -> int:
        """In hundredths. A tournament keeps its announced size."""
        if rules.event:
            return 0
        return (self.attacker_points if attacks else self.defender_points) * points.ONE


@cache
def shipped_scenarios() -> dict[str, Scenario]:
    """By key."""
    document = tomllib.loads(_SHIPPED.read_text("utf-8"))
    return {key: Scenario.model_validate(values | {"is_shipped": True}) for key, values in document.items()}


class ObjectiveDeed(Deed):
    """An objective as a battle's rules count it: a deed that is done once, by one warlord of one of its `sides`."""

    sides: tuple[int, ...]


def with_objectives(rules: Ruleset, scenario: Scenario | None, attacker: int) -> Ruleset:
    """The rules that a battle is fought under. They are worked out when needed, and never stored."""
    if not scenario:
        return rules
    deeds = (
        ObjectiveDeed(
            key=f"scenario-objective-{number}",
            name=objective.name,
            counts=Counts.TALLY,
            values={motivation.key: objective.honor for motivation in rules.motivations},
            sides=objective.open_to.sides(attacker),
        )
        for number, objective in enumerate(scenario.objectives, 1)
    )
    return rules.model_copy(update={"deeds": (*rules.deeds, *deeds)})


def objectives_in(rules: Ruleset) -> list[ObjectiveDeed]:
    return [deed for deed in rules.deeds if isinstance(deed, ObjectiveDeed)]


def changed_points(rules: Ruleset, domain: Domain, raised: int, change: int) -> int:
    """What a levy comes to under a scenario. A loss stops at the cheapest legal army of the warlord's domain."""
    if change >= 0:
        return raised + change
    costs = (terms.least_cost for terms in Muster(rules, domain, raised, rank=0).open_choices)
    return max(raised + change, min(costs, default=raised))


def fair_attacker(earlier: Iterable[tuple[int, bool]], on_a_tie: int) -> int:
    """The side whose players have attacked least, against how often they have defended.

    `earlier` has an entry for each earlier scenario of each player: their side now, and whether they attacked then.
    """
    leads = dict.fromkeys(SIDES, 0)
    for side, attacked in earlier:
        leads[side] += 1 if attacked else -1
    return min(SIDES, key=lambda side: (leads[side], side != on_a_tie))
