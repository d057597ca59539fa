"""The pace that a ruleset gives: how large armies are, which stances they reach, and how fast a warlord rises."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from statistics import mean
from typing import NamedTuple

from campaigns.rules.orders.levy_odds import army_sizes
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
# That is the chance for a hold of this many turns. The chance of failing grows in step with the hold.
USUAL_HOLD = 6

# The points that open each stance. None where the compulsory troops do not fit under its ceiling.
_Needs = list[int | None]


class DoubtfulStance(NamedTuple):
    """A stance that a warlord of some domain cannot be sure to afford."""

    domain: str
    stance: Stance
    chance_open: Fraction


@dataclass(frozen=True)
class RankPace:
    rank: Rank
    # The exact chance of each army size, with no esteem.
    sizes: dict[int, Fraction]
    # For each stance, the chance that it is the smallest that takes his whole army.
    stances: list[Fraction]
    in_doubt: list[DoubtfulStance]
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
        """Rounded down to a hundredth of a point."""
        return int(sum(size * chance for size, chance in self.sizes.items()))


class StancePace(NamedTuple):
    stance: Stance
    holds: Fraction
    # For each motivation, the honor of an average battle against an army of his own size.
    honor: list[Fraction]


def honor_per_battle(rules: Ruleset, motivation: Motivation) -> Fraction:
    """For a warlord who takes each stance equally often."""
    full = mean(_deeds_worth(rules, stance, motivation, TYPICAL) for stance in rules.stances)
    return _after_halving(full, HOLDS)


def stance_pace(rules: Ruleset, stance: Stance) -> StancePace:
    holds = max(1 - (1 - HOLDS) * stance.hold / USUAL_HOLD, Fraction(0))
    rates = TYPICAL if stance.ambushes else TYPICAL | {Counts.AMBUSHES: Fraction(0)}
    full = (_deeds_worth(rules, stance, motivation, rates) for motivation in rules.motivations)
    return StancePace(stance, holds, [_after_halving(honor, holds) for honor in full])


def stance_gap(rules: Ruleset) -> Fraction:
    """How far the poorest stance is behind the richest, with the motivations averaged."""
    return _gap([mean(stance_pace(rules, stance).honor) for stance in rules.stances])


def motivation_gap(rules: Ruleset) -> Fraction:
    return _gap([honor_per_battle(rules, motivation) for motivation in rules.motivations])


def _gap(honors: Sequence[Fraction]) -> Fraction:
    return 1 - min(honors) / max(honors) if max(honors) else Fraction(0)


def _deeds_worth(rules: Ruleset, stance: Stance, motivation: Motivation, rates: dict[Counts, Fraction]) -> Fraction:
    return sum((rates[deed.counts] * rules.worth(deed, stance, motivation.key) for deed in rules.deeds), Fraction(0))


def _after_halving(full: Fraction, holds: Fraction) -> Fraction:
    return full * (holds + (1 - holds) / 2)


def pace(rules: Ruleset) -> list[RankPace]:
    needs = {domain.name: _needs(Muster(rules, domain, points=0, rank=0)) for domain in rules.open_domains}
    return [_rank_pace(rules, number, needs) for number in range(1, len(rules.ranks) + 1)]


def _needs(muster: Muster) -> _Needs:
    return [terms.least_cost if _fits(terms.least_cost, terms.stance) else None for terms in muster.choices]


def _fits(size: int, stance: Stance) -> bool:
    return stance.ceiling is None or size <= stance.ceiling


def _rank_pace(rules: Ruleset, number: int, needs_by_domain: dict[str, _Needs]) -> RankPace:
    rank = rules.rank(number)
    sizes = army_sizes(rules, number, esteem=0)
    return RankPace(
        rank=rank,
        sizes=sizes,
        stances=_stance_chances(rules, sizes),
        in_doubt=_doubtful_stances(rules, sizes, needs_by_domain),
        battles=_battles_to_next_rank(rules, number),
    )


def _stance_chances(rules: Ruleset, sizes: dict[int, Fraction]) -> list[Fraction]:
    """An army that is over every ceiling counts toward the largest stance."""
    smallest_first = sorted(rules.stances, key=lambda stance: (stance.ceiling is None, stance.ceiling))
    largest = smallest_first[-1]
    chances = {stance.key: Fraction(0) for stance in rules.stances}
    for size, chance in sizes.items():
        smallest = next((stance for stance in smallest_first if _fits(size, stance)), largest)
        chances[smallest.key] += chance
    return list(chances.values())


def _doubtful_stances(
    rules: Ruleset, sizes: dict[int, Fraction], needs_by_domain: dict[str, _Needs]
) -> list[DoubtfulStance]:
    distinct_needs = {need for needs in needs_by_domain.values() for need in needs}
    chance_open = {need: _at_least(sizes, need) for need in distinct_needs}
    return [
        DoubtfulStance(domain, stance, chance_open[need])
        for domain, needs in needs_by_domain.items()
        for stance, need in zip(rules.stances, needs, strict=True)
        if chance_open[need] < 1
    ]


def _at_least(sizes: dict[int, Fraction], need: int | None) -> Fraction:
    return sum((chance for size, chance in sizes.items() if need is not None and size >= need), Fraction(0))


def _battles_to_next_rank(rules: Ruleset, number: int) -> list[int | None]:
    if number == len(rules.ranks):
        return []
    price = rules.rank(number + 1).price
    return [_battles_to_earn(price, honor_per_battle(rules, motivation)) for motivation in rules.motivations]


def _battles_to_earn(honor: int, per_battle: Fraction) -> int | None:
    if not honor:
        return 0
    return ceil(honor / per_battle) if per_battle else None
