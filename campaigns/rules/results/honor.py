"""Honor for a battle: the sum of a warlord's deeds, halved if he did not hold."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import median_high, median_low

from campaigns.rules import points
from campaigns.rules.results.report import Account, Fate, Fielded, Report
from campaigns.rules.rulebooks.ruleset import Counts, Deed, Ruleset
from campaigns.rules.words import counted

AGAINST_THE_ODDS = "Held against the odds"


@dataclass(frozen=True)
class DeedLine:
    deed: str
    count: int
    each: int

    @property
    def honor(self) -> int:
        return self.count * self.each


@dataclass(frozen=True)
class Award:
    """One warlord's honor for a battle, and how it was worked out."""

    lines: tuple[DeedLine, ...]
    subtotal: int
    turns: int
    hold: int
    held: bool
    honor: int

    @property
    def by_possession(self) -> bool:
        """He held only because he was left in possession of the field."""
        return self.held and self.turns < self.hold

    @property
    def verdict(self) -> str:
        progress = f"{self.turns} of {counted(self.hold, 'turn')}"
        if self.by_possession:
            return f"Held: left in possession of the field after {progress}"
        if self.held:
            return f"Held for {counted(self.turns, 'turn')}, needing {self.hold}"
        return f"Did not hold: {progress}, so honor is halved"


def award(rules: Ruleset, armies: Sequence[Fielded], report: Report, index: int) -> Award:
    own = armies[index]
    turns = report.accounts[index].turns
    held = turns >= own.stance.hold or (rules.options.field_counts_as_held and _has_the_field(armies, report, index))
    counts = ((deed, _times_done(rules, own, deed, report, index)) for deed in rules.deeds)
    lines = tuple(DeedLine(deed.name, count, deed_value(rules, own, deed)) for deed, count in counts if count)
    if held and (bonus := odds_bonus(rules, armies, own.side)):
        lines += (DeedLine(AGAINST_THE_ODDS, 1, bonus),)
    subtotal = sum(line.honor for line in lines)
    honor = subtotal if held else points.halve(subtotal, round_up=rules.options.round_honor_up)
    return Award(lines, subtotal, turns, own.stance.hold, held, honor)


def deed_value(rules: Ruleset, own: Fielded, deed: Deed) -> int:
    return rules.worth(deed, own.stance, own.motivation)


def odds_bonus(rules: Ruleset, armies: Sequence[Fielded], side: int) -> int:
    """What each warlord of a side gains if he holds: the enemy's armies as fielded, against his side's budgets."""
    budgets = 0
    enemy_cost = 0
    for army in armies:
        if not army.is_size_known:
            return 0
        if army.side != side:
            enemy_cost += army.cost
        elif army.budget is None:
            return 0
        else:
            budgets += army.budget
    return min(max(enemy_cost - budgets, 0) // rules.odds.step, rules.odds.most)


def awards(rules: Ruleset, armies: Sequence[Fielded], report: Report) -> list[Award]:
    told = [_as_told(rules, army, account) for army, account in zip(armies, report.accounts, strict=True)]
    return [award(rules, told, report, index) for index in range(len(told))]


def _as_told(rules: Ruleset, army: Fielded, account: Account) -> Fielded:
    """Each version of a recorded game's result has its own word on the stances and the armies."""
    if not account.army:
        return army
    return replace(army, stance=rules.stance(account.army.stance), points=account.army.points)


def _has_the_field(armies: Sequence[Fielded], report: Report, index: int) -> bool:
    """He is on the field at the end, and his side won, or drew with every enemy warlord withdrawn."""
    side = armies[index].side
    if report.accounts[index].fate != Fate.FIELD:
        return False
    if report.winner is not None:
        return report.winner == side
    enemies = (account for other, account in zip(armies, report.accounts, strict=True) if other.side != side)
    return all(account.fate == Fate.WITHDREW for account in enemies)


def is_paid_by_fate(rules: Ruleset, own: Fielded, deed: Deed) -> bool:
    """Whether an enemy warlord whom he captures or kills counts for this deed."""
    if deed.counts not in (Counts.CAPTURED, Counts.KILLED):
        return False
    named = rules.fates.captured if deed.counts == Counts.CAPTURED else rules.fates.killed
    paying_key = named or rules.deeds_counting(deed.counts)[0].key
    return deed.key == paying_key or not own.fate_pays_once


def _times_done(rules: Ruleset, own: Fielded, deed: Deed, report: Report, index: int) -> int:
    """How often he did a deed: as tallied, and as follows from the fates and the winner."""
    account = report.accounts[index]
    times = account.deeds.get(deed.key, 0) if deed.is_tallied else 0
    if is_paid_by_fate(rules, own, deed):
        paying_fate = Fate.CAPTURED if deed.counts == Counts.CAPTURED else Fate.KILLED
        return times + sum(report.accounts[taken].fate == paying_fate for taken in report.taken_by(index))
    match deed.counts:
        case Counts.WON:
            return times + (report.winner == own.side)
        case Counts.SURVIVED:
            return times + (not account.fate.is_taken)
        case Counts.DIED:
            return times + (account.fate == Fate.KILLED)
    return times


def median(honors: Sequence[int]) -> int:
    """What a bye or a forfeit earns: the median, rounded down."""
    if not honors:
        return 0
    return (median_low(honors) + median_high(honors)) // 2
