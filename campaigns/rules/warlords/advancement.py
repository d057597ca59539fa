"""What honor buys, and what an heir keeps."""

from dataclasses import dataclass, replace
from typing import Self

from campaigns.rules.refusal import Problem
from campaigns.rules.rulebooks.ruleset import Ruleset
from campaigns.rules.warlords.pronouns import Pronouns

SKILLS = {"combat": "Combat", "initiative": "Initiative", "personal_combat": "Personal combat"}
ITEMS = ("rank", "esteem", *SKILLS)


@dataclass(frozen=True)
class Estate:
    """Everything about a warlord that honor can buy."""

    rank: int
    esteem: int = 0
    combat: int = 0
    initiative: int = 0
    personal_combat: int = 0

    def level(self, item: str) -> int:
        return int(getattr(self, item))

    def raised(self, item: str) -> Self:
        return replace(self, **{item: self.level(item) + 1})

    @property
    def skills(self) -> list[tuple[str, int]]:
        return [(name, self.level(item)) for item, name in SKILLS.items()]


@dataclass(frozen=True)
class Offer:
    item: str
    level: int
    name: str
    effect: str
    price: int

    def made_to(self, pronouns: Pronouns) -> "Offer":
        """As it is shown to one warlord. What is stored keeps the rules' own name for a rank."""
        return replace(self, name=pronouns.title(self.name))

    def problem(self, purse: int) -> Problem | None:
        if purse >= self.price:
            return None
        message = f"{self.name} costs {self.price} honor; you have {purse} to spend."
        return Problem("cannot-afford", message, {"price": self.price, "purse": purse})


def offers(rules: Ruleset, estate: Estate) -> list[Offer]:
    """The next step of everything that can still rise. A tournament has no advancement."""
    if rules.event:
        return []
    found = []
    prices = rules.prices
    if estate.rank < len(rules.ranks):
        rank = rules.rank(estate.rank + 1)
        effect = f"A household of {rules.amount(rules.household(estate.rank + 1, estate.esteem))} and a greater levy"
        found.append(Offer("rank", estate.rank + 1, f"The rank of {rank.name}", effect, rank.price))
    if estate.esteem < prices.esteem_steps:
        effect = f"Adds {rules.amount(prices.esteem_points)} to the household"
        found.append(Offer("esteem", estate.esteem + 1, f"Esteem {estate.esteem + 1}", effect, prices.esteem))
    for item, name in SKILLS.items():
        if (level := estate.level(item) + 1) <= prices.skill_steps:
            found.append(Offer(item, level, f"{name} +{level}", "A bonus on the table", prices.skill))
    return found


def inherited(rules: Ruleset, estate: Estate) -> Estate:
    """The heir keeps the esteem and loses rank, but never falls below the starting rank."""
    return Estate(max(estate.rank - rules.aftermath.heir_ranks_lost, rules.start_rank), estate.esteem)
