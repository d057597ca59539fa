"""The rows of the standings, and the orders in which a reader can have them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from campaigns.models import Faction, Seat, Warlord
from campaigns.queries.warlords.families import ListedWarlord
from campaigns.rules.places_and_titles import Record
from campaigns.rules.words import folded


class StandingsRow(NamedTuple):
    """One row of the standings table."""

    place: int
    # Places gained since `Standings.compared_round`. Places lost are negative.
    moved: int
    record: Record
    warlord: ListedWarlord
    # The name of his rank. A tournament has none.
    rank: str
    faction: Faction | None

    @property
    def has_left(self) -> bool:
        return self.warlord.status in (Seat.Status.RETIRED, Seat.Status.REMOVED)

    @property
    def results(self) -> str:
        """Won, drawn and lost: `3–0–1`."""
        return f"{self.record.wins}–{self.record.draws}–{self.record.losses}"

    @property
    def holds(self) -> str:
        return f"{self.record.holds} of {self.record.hold_checks}"

    @property
    def is_contender(self) -> bool:
        """A removed player keeps his place in the table, but cannot be the victor or hold a title."""
        return self.warlord.status != Seat.Status.REMOVED


class SortOrder(NamedTuple):
    value: Callable[[StandingsRow], int | str]
    # The direction that the first press on the column's heading gives.
    descending: bool = True


SORT_ORDERS = {
    "place": SortOrder(lambda row: row.place, descending=False),
    "name": SortOrder(lambda row: folded(row.warlord.name), descending=False),
    "rank": SortOrder(lambda row: row.record.rank),
    "wins": SortOrder(lambda row: row.record.wins),
    "holds": SortOrder(lambda row: row.record.holds),
    "fiefs": SortOrder(lambda row: row.record.fiefs),
    "purse": SortOrder(lambda row: row.record.purse),
    "honor": SortOrder(lambda row: row.record.earned),
}


class Sort(NamedTuple):
    """The order that a reader has asked for. An address writes it as `wins`, or as `-wins` if it is reversed."""

    column: str = "place"
    is_reversed: bool = False

    @classmethod
    def parse(cls, text: str) -> "Sort":
        column = text.removeprefix("-")
        return cls(column, is_reversed=column != text) if column in SORT_ORDERS else cls()

    def __str__(self) -> str:
        return f"-{self.column}" if self.is_reversed else self.column

    @property
    def is_descending(self) -> bool:
        return SORT_ORDERS[self.column].descending != self.is_reversed

    def apply(self, rows: Iterable[StandingsRow]) -> list[StandingsRow]:
        return sorted(rows, key=SORT_ORDERS[self.column].value, reverse=self.is_descending)


class HonorByRound(NamedTuple):
    row: StandingsRow
    # The line's honor earned at the start, and then by the end of each round.
    totals: list[int]


@dataclass(frozen=True)
class Standing:
    """A place in the standings with the whole `Warlord` and `Seat`, for sheets, downloads and actions."""

    place: int
    record: Record
    warlord: Warlord

    @property
    def seat(self) -> Seat:
        return self.warlord.seat
