"""What each battle-stance allows a mustered warlord."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from campaigns.rules import points
from campaigns.rules.orders.army import Stands
from campaigns.rules.orders.domain import FORMED_CAVALRY, FORMED_INFANTRY, SKIRMISHERS, Domain, Troop
from campaigns.rules.refusal import Problem
from campaigns.rules.rulebooks.ruleset import Ruleset, Stance
from campaigns.rules.words import a, capitalized, listed


@dataclass(frozen=True)
class Muster:
    """A warlord's points for one battle. In a tournament his rank is 0."""

    rules: Ruleset
    domain: Domain
    points: int
    rank: int
    # The stands that his player owns, of those types for which he has said. They guide the fill, and never legality.
    owned: Stands = field(default_factory=dict, hash=False)

    def owning(self, owned: Stands) -> Self:
        return replace(self, owned=owned)

    def lacking(self, stands: Stands) -> dict[str, int]:
        """How many more stands of each type he would need to own to field these."""
        short = {key: stands.get(key, 0) - self.owned[key] for key in self.domain.by_key if key in self.owned}
        return {key: count for key, count in short.items() if count > 0}

    def terms(self, stance: str) -> "Terms":
        return Terms(self, self.rules.stance(stance))

    @cached_property
    def choices(self) -> list["Terms"]:
        return [Terms(self, stance) for stance in self.rules.stances]

    @property
    def open_choices(self) -> list["Terms"]:
        return [terms for terms in self.choices if not terms.closed]


@dataclass(frozen=True)
class Terms:
    """One stance as it applies to one muster."""

    muster: Muster
    stance: Stance

    @property
    def rules(self) -> Ruleset:
        return self.muster.rules

    @property
    def domain(self) -> Domain:
        return self.muster.domain

    @property
    def subject(self) -> str:
        """How a message begins: `A probe`."""
        return capitalized(a(self.stance.noun))

    @property
    def budget(self) -> int:
        return self.stance.budget(self.muster.points)

    @property
    def sent_home(self) -> int:
        return self.muster.points - self.budget

    @cached_property
    def minimums(self) -> dict[str, int]:
        return {troop.key: self._minimum(troop) for troop in self.domain.troops}

    def _minimum(self, troop: Troop) -> int:
        share = "full"
        if troop.kind in FORMED_INFANTRY:
            share = self.stance.infantry_minimums
        elif troop.kind in FORMED_CAVALRY:
            share = self.stance.cavalry_minimums
        if share == "half":
            return points.halve(troop.min, round_up=self.rules.options.round_minimums_up)
        return troop.min if share == "full" else 0

    @cached_property
    def least_cost(self) -> int:
        return sum(troop.cost * self.minimums[troop.key] for troop in self.domain.troops)

    @property
    def compulsory(self) -> list[str]:
        """The compulsory troops in words, apart from the warlord."""
        return [
            f"{self.minimums[troop.key]} {troop.name}"
            for troop in self.domain.troops
            if self.minimums[troop.key] and troop is not self.domain.warlord
        ]

    @cached_property
    def closed(self) -> Problem | None:
        """Why he cannot take this stance, if its compulsory troops cost more than his budget."""
        if self.least_cost <= self.budget:
            return None
        needed = self.rules.amount(self.least_cost)
        budget = self.rules.amount(self.budget)
        troops = listed(self.compulsory) or "the warlord"
        message = f"{self.subject} needs {needed}, for {troops}; your budget is {budget}."
        figures = {"needed": points.number(self.least_cost), "budget": points.number(self.budget)}
        return Problem("stance-closed", message, figures)

    def may_dismount(self, troop: Troop) -> bool:
        return self.stance.dismount and troop.kind in FORMED_CAVALRY

    def may_ambush(self, troop: Troop) -> bool:
        return troop.is_combatant and (self.stance.ambush_troops == "any" or troop.kind in SKIRMISHERS)

    @property
    def ambush_limit(self) -> int:
        return self.muster.rank if self.stance.ambushes == "rank" else self.stance.ambushes

    @cached_property
    def ambush_troops(self) -> list[Troop]:
        return [troop for troop in self.domain.troops if self.ambush_limit and self.may_ambush(troop)]
