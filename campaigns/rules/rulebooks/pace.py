"""The pace that a ruleset gives: how large armies are, which stances they reach, and how fast a warlord rises."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from campaigns.rules.orders import levy
from campaigns.rules.orders.stance import Muster
from campaigns.rules.rulebooks.ruleset import Counts, Motivation, Rank, Ruleset, Stance

# How often a warlord does each deed in a battle, on average. These are assumptions, and the editor lists them.
TYPICAL = {
    Counts.KNIGHT_UNITS: Fraction(1, 2),
    Counts.OTHER_UNITS: Fraction(2),
    Counts.CAPTURED: Fraction(1, 5),
    Counts.KILLED: Fraction(1, 5),
    Counts.CAMPS: Fraction(1, 4),
    Counts.AMBUSHES: Fraction(1, 4),
    Counts.TALLY: Fraction(1, 4),
    Counts.WON: Fraction(1, 2),
    Counts.SURVIVED: Fraction(4, 5),
    Counts.DIED: Fraction(0),
}
HOLDS = Fraction(3, 4)


@dataclass(frozen=True)
class RankPace:
    rank: Rank
    # The exact chance of each army size, with no esteem.
    sizes: dict[int, Fraction]
    # For each stance, the chance that it is the smallest that takes his whole army.
    stances: list[Fraction]
    # The chance that a stance is open to him in a domain, wherever that is not certain.
    in_doubt: list[tuple[str, Stance, Fraction]]
    # For each motivation, about how many battles the next rank takes. None stands for never.
    battles: list[int | None]

    @property
    def least(self) -> int:
        return min(self.sizes)

    @property
    def most(self) -> int:
        return max(self.sizes)

    @property
    def mean(self) -> int:
        """To the hundredth of a point below."""
        return int(sum(size * chance for size, chance in self.sizes.items()))


def honor_per_battle(rules: Ruleset, motivation: Motivation) -> Fraction:
    full = sum(TYPICAL[deed.counts] * deed.values[motivation.key] for deed in rules.deeds)
    return full * (HOLDS + (1 - HOLDS) / 2)


def pace(rules: Ruleset) -> list[RankPace]:
    needs = {domain.name: _needs(Muster(rules, domain, 0, 0)) for domain in rules.open_domains}
    return [_rank_pace(rules, number, needs) for number in range(1, len(rules.ranks) + 1)]


def _needs(muster: Muster) -> list[int | None]:
    """The points that open each stance. None where the compulsory troops do not fit under its ceiling."""
    return [terms.least_cost if _fits(terms.least_cost, terms.stance) else None for terms in muster.choices]


def _fits(size: int, stance: Stance) -> bool:
    return stance.ceiling is None or size <= stance.ceiling


def _rank_pace(rules: Ruleset, number: int, needs: dict[str, list[int | None]]) -> RankPace:
    rank = rules.rank(number)
    sizes = {rank.household + vassals: chance for vassals, chance in levy.odds(rules.levy, rank.dice).items()}
    by_size = sorted(rules.stances, key=lambda stance: (stance.ceiling is None, stance.ceiling))
    chances = {stance.key: Fraction(0) for stance in rules.stances}
    for size, chance in sizes.items():
        chances[next((stance for stance in by_size if _fits(size, stance)), by_size[-1]).key] += chance
    reach = {need: _at_least(sizes, need) for need in {need for row in needs.values() for need in row}}
    in_doubt = [
        (name, stance, reach[need])
        for name, row in needs.items()
        for stance, need in zip(rules.stances, row, strict=True)
        if reach[need] < 1
    ]
    return RankPace(rank, sizes, list(chances.values()), in_doubt, _battles(rules, number))


def _at_least(sizes: dict[int, Fraction], need: int | None) -> Fraction:
    return sum((chance for size, chance in sizes.items() if need is not None and size >= need), Fraction(0))


def _battles(rules: Ruleset, number: int) -> list[int | None]:
    if number == len(rules.ranks):
        return []
    rates = (honor_per_battle(rules, motivation) for motivation in rules.motivations)
    price = rules.rank(number + 1).price
    return [ceil(price / rate) if rate else None if price else 0 for rate in rates]
