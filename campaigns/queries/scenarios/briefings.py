"""A scenario in words, for a page or a sheet."""

from dataclasses import dataclass
from typing import NamedTuple

from campaigns.models import Battle
from campaigns.queries.battles.fights import Fight
from campaigns.rules.results.report import other_side
from campaigns.rules.rulebooks.ruleset import Ruleset
from campaigns.rules.scenarios import OpenTo, Scenario


class BriefedSide(NamedTuple):
    role: str
    # Empty until the scenario is given to a battle.
    names: str
    # `3 AP more`, or empty.
    points: str


class BriefedObjective(NamedTuple):
    name: str
    honor: int
    open_to: str


@dataclass(frozen=True)
class Briefing:
    scenario: Scenario
    rules: Ruleset
    attackers: str = ""
    defenders: str = ""

    @property
    def sides(self) -> list[BriefedSide]:
        """Those of which there is anything to say."""
        both = (
            BriefedSide("Attacker", self.attackers, self._points(attacks=True)),
            BriefedSide("Defender", self.defenders, self._points(attacks=False)),
        )
        return [side for side in both if side.names or side.points]

    def _points(self, *, attacks: bool) -> str:
        change = self.scenario.points_change(self.rules, attacks=attacks)
        return points_in_words(self.rules, change) if change else ""

    @property
    def objectives(self) -> list[BriefedObjective]:
        names = {OpenTo.ATTACKER: self.attackers, OpenTo.DEFENDER: self.defenders}
        return [
            BriefedObjective(each.name, each.honor, f"For {names.get(each.open_to) or each.open_to.label.lower()}")
            for each in self.scenario.objectives
        ]

    @property
    def origin(self) -> str:
        if self.scenario.is_shipped:
            return "This scenario comes with the site. It is not by the game’s author."
        return "Written for this campaign."


def points_in_words(rules: Ruleset, change: int) -> str:
    return f"{rules.amount(abs(change))} {'more' if change > 0 else 'fewer'}"


def briefing_of(battle: Battle) -> Briefing | None:
    """The battle must have been loaded as a `Fight`."""
    scenario = battle.played_scenario
    if not scenario:
        return None
    fight = Fight(battle)
    attackers = fight.names_on(battle.attacker)
    defenders = fight.names_on(other_side(battle.attacker))
    return Briefing(scenario, battle.rules, attackers, defenders)
