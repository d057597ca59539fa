"""Honor for a battle: the deeds, then the hold."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.rules import points
from campaigns.rules.results.report import Fate, Fielded, Report
from campaigns.rules.rulebooks.ruleset import Counts, Deed, Ruleset
from campaigns.rules.words import counted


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


def award(rules: Ruleset, own: Fielded, report: Report, side: int) -> Award:
    tallies = ((deed, _count(rules, own, deed, report, side)) for deed in rules.deeds)
    lines = tuple(DeedLine(deed.name, count, deed.values[own.motivation]) for deed, count in tallies if count)
    subtotal, turns = sum(line.honor for line in lines), report.accounts[side].turns
    held = turns >= own.stance.hold or (rules.options.field_counts_as_held and _has_the_field(report, side))
    honor = subtotal if held else points.halve(subtotal, round_up=rules.options.round_honor_up)
    return Award(lines, subtotal, turns, own.stance.hold, held, honor)


def awards(rules: Ruleset, sides: Sequence[Fielded], report: Report) -> list[Award]:
    return [award(rules, own, report, side) for side, own in enumerate(sides)]


def _has_the_field(report: Report, side: int) -> bool:
    enemy_left = report.winner is None and report.accounts[1 - side].fate == Fate.WITHDREW
    return report.accounts[side].fate == Fate.FIELD and (report.winner == side or enemy_left)


def is_paid_by_fate(rules: Ruleset, own: Fielded, deed: Deed) -> bool:
    """Whether the enemy warlord, if he is captured or killed, counts for this deed."""
    if deed.counts not in (Counts.CAPTURED, Counts.KILLED):
        return False
    named = rules.fates.captured if deed.counts == Counts.CAPTURED else rules.fates.killed
    paid = named or rules.deeds_counting(deed.counts)[0].key
    return deed.key == paid or not own.fate_pays_once


def _count(rules: Ruleset, fielded: Fielded, deed: Deed, report: Report, side: int) -> int:
    own, enemy = report.accounts[side], report.accounts[1 - side]
    by_fate = is_paid_by_fate(rules, fielded, deed)
    implied = {
        Counts.WON: report.winner == side,
        Counts.SURVIVED: own.fate in (Fate.FIELD, Fate.WITHDREW),
        Counts.DIED: own.fate == Fate.KILLED,
        Counts.CAPTURED: by_fate and enemy.fate == Fate.CAPTURED,
        Counts.KILLED: by_fate and enemy.fate == Fate.KILLED,
    }
    return (own.deeds.get(deed.key, 0) if deed.is_tallied else 0) + implied.get(deed.counts, 0)


def median(honors: Sequence[int]) -> int:
    """What a bye or a forfeit earns: the median, rounded down."""
    ordered = sorted(honors)
    return (ordered[(len(ordered) - 1) // 2] + ordered[len(ordered) // 2]) // 2 if ordered else 0
