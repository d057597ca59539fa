"""The tally of a battle in play, folded from the taps of any number of phones.

A tap never says "one more". It says "turn 3 is done" or "his 2nd body of knights", so two phones that tap the same
thing make one mark. An undo names the taps that it takes back. The tally depends only on the set of taps, so neither
their order nor a second copy of one can change it. Where that reading may be wrong, `questions` finds out.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, NotRequired, TypedDict, cast

from campaigns.rules.refusal import refusal
from campaigns.rules.results.report import MOST_OF_A_DEED, MOST_TURNS, Account, Fate, Report
from campaigns.rules.rulebooks.ruleset import Ruleset
from campaigns.rules.scenarios import ObjectiveDeed

MOST_TAPS = 2000
TURN = "turn"
# In place of an index, in the counter that credits no one with a capture or a death.
NOBODY = "none"
# The ways to leave the field, the gravest last.
EXITS = (Fate.WITHDREW, Fate.CAPTURED, Fate.KILLED)


class Mark(NamedTuple):
    """The `nth` of a counter. For an exit, `nth` is the number of turns that were done."""

    counter: str
    nth: int
    # How many of the battle's taps the phone had received when this one was made, if the phone said.
    seen: int | None = None


class Undo(NamedTuple):
    """Takes back the marks whose keys are in `of`."""

    of: tuple[str, ...]
    seen: int | None = None


class MarkJson(TypedDict):
    counter: str
    nth: int
    seen: NotRequired[int | None]


class UndoJson(TypedDict):
    of: list[str]
    seen: NotRequired[int | None]


TapJson = MarkJson | UndoJson


def as_json(tap: Mark | Undo) -> TapJson:
    if isinstance(tap, Undo):
        return UndoJson(of=list(tap.of), seen=tap.seen)
    return MarkJson(counter=tap.counter, nth=tap.nth, seen=tap.seen)


def from_json(data: TapJson) -> Mark | Undo:
    if "of" in data:
        undo = cast(UndoJson, data)
        return Undo(tuple(undo["of"]), undo.get("seen"))
    return Mark(data["counter"], data["nth"], data.get("seen"))


def deed_counter(index: int, deed: str) -> str:
    return f"s{index}-deed-{deed}"


def exit_counter(index: int, fate: Fate) -> str:
    return f"s{index}-fate-{fate}"


def credit_counter(index: int, captor: int | str) -> str:
    """Credits a warlord's capture or death. Each choice for him takes a higher `nth` than the last, and replaces it."""
    return f"s{index}-credit-{captor}"


def check(rules: Ruleset, sides: Sequence[int], mark: Mark) -> None:
    """Refuse a mark that no report of this battle could hold. `sides` gives each warlord's side, by index."""
    spans = {TURN: range(1, MOST_TURNS + 1)}
    for index, side in enumerate(sides):
        for deed in rules.tallied_deeds:
            if not isinstance(deed, ObjectiveDeed):
                spans[deed_counter(index, deed.key)] = range(1, MOST_OF_A_DEED + 1)
            elif side in deed.sides:
                spans[deed_counter(index, deed.key)] = range(1, 2)
        spans |= {exit_counter(index, fate): range(MOST_TURNS + 1) for fate in EXITS}
        enemies: list[int | str] = [other for other, other_side in enumerate(sides) if other_side != side]
        spans |= {credit_counter(index, captor): range(1, MOST_TAPS + 1) for captor in (*enemies, NOBODY)}
    if mark.counter not in spans:
        raise refusal("unknown-counter", "This battle’s rules do not count that.")
    span = spans[mark.counter]
    if mark.nth not in span:
        raise refusal("past-the-count", f"That is counted from {span[0]} to {span[-1]}, not to {mark.nth}.")


@dataclass(frozen=True)
class Tally:
    # The marks that stand, by the key of their tap.
    marks: Mapping[str, Mark]
    # The highest turn ever tapped, undone or not.
    furthest: int

    def ordinals(self, counter: str) -> set[int]:
        """The `nth` of each of a counter's marks."""
        return {mark.nth for mark in self.marks.values() if mark.counter == counter}

    def last(self, counter: str) -> int:
        return max(self.ordinals(counter), default=0)

    def keys(self, wanted: Iterable[Mark]) -> list[str]:
        """The taps that an undo of these marks must name."""
        marks = set(wanted)
        return sorted(key for key, mark in self.marks.items() if Mark(mark.counter, mark.nth) in marks)

    @property
    def turns(self) -> int:
        return self.last(TURN)

    @property
    def is_before_play(self) -> bool:
        """A slip on turn 1 can be undone, but winding a battle back does not reopen the laying of ambushes."""
        return not self.turns and self.furthest <= 1

    def exits(self, index: int) -> list[Mark]:
        """Where phones disagree on how or when he left, the last of these counts: the graver, then the later."""
        counters = (exit_counter(index, fate) for fate in EXITS)
        return [Mark(counter, nth) for counter in counters for nth in sorted(self.ordinals(counter))]

    def _credits(self, index: int) -> list[Mark]:
        return [mark for mark in self.marks.values() if mark.counter.startswith(credit_counter(index, ""))]

    def last_credit(self, index: int) -> int:
        return max((mark.nth for mark in self._credits(index)), default=0)

    def credited(self, index: int) -> str:
        """The latest choice of his captor: an index or NOBODY. Empty if there is none, or two phones differ."""
        last = self.last_credit(index)
        chosen = {mark.counter.rpartition("-")[2] for mark in self._credits(index) if mark.nth == last}
        return chosen.pop() if len(chosen) == 1 else ""

    def account(self, rules: Ruleset, index: int) -> Account:
        deeds = {deed.key: len(self.ordinals(deed_counter(index, deed.key))) for deed in rules.tallied_deeds}
        exits = self.exits(index)
        if not exits:
            return Account(Fate.FIELD, self.turns, deeds)
        leaving = exits[-1]
        fate = next(fate for fate in EXITS if exit_counter(index, fate) == leaving.counter)
        credited = self.credited(index)
        captor = int(credited) if fate.is_taken and credited.isdecimal() else None
        return Account(fate, min(leaving.nth, self.turns), deeds, captor)

    def report(self, rules: Ruleset, warlords: int) -> Report:
        """The battle so far, of this many warlords. A tally does not know who won, so this reads as a draw."""
        return Report(None, self.turns, tuple(self.account(rules, index) for index in range(warlords)))

    def final_report(self, rules: Ruleset, warlords: int) -> Report:
        """The battle as it would be reported if it ended now. One that ends during turn 1 has lasted one turn."""
        turns = max(self.turns, 1)
        accounts = (
            replace(account, turns=turns) if account.fate == Fate.FIELD else account
            for account in self.report(rules, warlords).accounts
        )
        return Report(None, turns, tuple(accounts))


def completed_from(tallied: Report, reported: Report) -> Report:
    """A tally's report, with what it leaves open taken from another: the winner, and any captor not tapped."""
    accounts = (
        replace(account, captor=other.captor) if account.captor is None else account
        for account, other in zip(tallied.accounts, reported.accounts, strict=True)
    )
    return Report(reported.winner, tallied.turns, tuple(accounts))


def fold(taps: Mapping[str, Mark | Undo]) -> Tally:
    undone = {key for tap in taps.values() if isinstance(tap, Undo) for key in tap.of}
    marks = {key: tap for key, tap in taps.items() if isinstance(tap, Mark)}
    furthest = max((mark.nth for mark in marks.values() if mark.counter == TURN), default=0)
    return Tally({key: mark for key, mark in marks.items() if key not in undone}, furthest)
