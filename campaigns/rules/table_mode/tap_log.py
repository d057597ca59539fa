"""A battle's taps in the order of their arrival, and which of them were made in ignorance of each other."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from campaigns.rules.table_mode.tally import Mark, Undo, fold

Tap = TypeVar("Tap", bound=Mark | Undo, covariant=True)


@dataclass(frozen=True)
class Logged(Generic[Tap]):
    """`position` is how many taps arrived before it, and `sender` is the index of the warlord whose phone sent it."""

    position: int
    key: str
    sender: int
    tap: Tap

    def was_shown(self, other: "Logged[Mark | Undo]") -> bool:
        """The site had sent the other tap to this one's phone before it was made."""
        return other.position < min(self.tap.seen or 0, self.position)

    def follows(self, other: "Logged[Mark | Undo]") -> bool:
        """It was made in knowledge of the other. One that does not say what it had seen counts as made in touch."""
        could_know = self.sender == other.sender or self.tap.seen is None
        return self.was_shown(other) or (could_know and other.position < self.position)

    def crosses(self, other: "Logged[Mark | Undo]") -> bool:
        """Neither was made in knowledge of the other."""
        return not (self.follows(other) or other.follows(self))


class CounterUndo(NamedTuple):
    """An undo of some of one counter's marks."""

    entry: Logged[Mark | Undo]
    lowest_nth: int


class TapLog:
    def __init__(self, arrivals: Iterable[tuple[str, int, Mark | Undo]]) -> None:
        """Takes each tap with its key and its sender, oldest first."""
        self.entries = [Logged(position, key, sender, tap) for position, (key, sender, tap) in enumerate(arrivals)]
        self.taps = {entry.key: entry.tap for entry in self.entries}
        self.tally = fold(self.taps)

    def __len__(self) -> int:
        return len(self.entries)

    def standing(self, counter: str) -> list[Logged[Mark]]:
        """A counter's marks that have not been undone."""
        return [
            Logged(entry.position, entry.key, entry.sender, mark)
            for entry in self.entries
            if (mark := self.tally.marks.get(entry.key)) and mark.counter == counter
        ]

    def undos(self, counter: str) -> list[CounterUndo]:
        found = []
        for entry in self.entries:
            if isinstance(entry.tap, Undo):
                named = [self.taps.get(key) for key in entry.tap.of]
                undone = [tap.nth for tap in named if isinstance(tap, Mark) and tap.counter == counter]
                if undone:
                    found.append(CounterUndo(entry, lowest_nth=min(undone)))
        return found

    def undos_crossing(self, counter: str, marks: Sequence[Logged[Mark]]) -> list[CounterUndo]:
        """The undos of a counter that were made out of touch with any of these marks."""
        return [undo for undo in self.undos(counter) if any(undo.entry.crosses(mark) for mark in marks)]
