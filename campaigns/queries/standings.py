"""The standings. Every page, sheet and download takes them from here, so they always agree.

To add a column, give `StandingsRow` its value (a sum over battles goes on `Record`, in rules/places_and_titles.py),
add its order to `SORT_ORDERS`, and draw it in templates/standings/table.html.
"""

import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from django.db.models import Case, Expression, ExpressionWrapper, F, Field, QuerySet, When

from campaigns.models import Campaign, LedgerEntry, Participant, Seat, Warlord
from campaigns.models.ledger import opening_position
from campaigns.models.prepared import prepared
from campaigns.rules.ledger import Cause
from campaigns.rules.places_and_titles import PlacedRecord, Record, Title, placed, score_of, titles
from campaigns.rules.rulebooks.ruleset import Ruleset
from campaigns.rules.words import folded
from campaigns.text.events.base import StoredEvent

AnyWarlord = TypeVar("AnyWarlord", covariant=True)

_EVERY_ROUND = sys.maxsize


class ListedWarlord(NamedTuple):
    """As much of a warlord as a list shows, which is ten times quicker to load than the model.

    The filters `named` and `linked` take one.
    """

    pk: int
    number: int
    name: str
    arms: str
    rank: int
    heads_line: bool
    seat: int
    player: str
    status: str
    # The number of the battle in which he fell, and its moment in the ledger. Both are None while he lives.
    fell_in: int | None
    fell_at: int | None


class CountedResult(NamedTuple):
    """What the standings count of one participant in a battle. His outcome is empty until it is settled."""

    round: int
    seat: int
    outcome: str
    held: bool | None
    honor: int | None
    underdog: bool


class CountedEntry(NamedTuple):
    """What the standings count of one entry in the ledger."""

    round: int
    seat: int
    earned: int
    spend: int
    cause: str
    moment: int
    reverses: int | None
    # None unless it is an opening position.
    note_event: StoredEvent | None


class ListedParticipant(NamedTuple):
    """The fields of `CountedResult`, then all else that anyone may know of the participant."""

    round: int
    seat: int
    outcome: str
    held: bool | None
    honor: int | None
    underdog: bool
    battle: int
    status: str
    side: int
    warlord: int
    # Empty until he has sealed.
    receipt: str
    stance: str


class StandingsRow(NamedTuple):
    """One row of the standings table."""

    place: int
    # Places gained since `Standings.compared_round`. Places lost are negative.
    moved: int
    record: Record
    warlord: ListedWarlord
    # The name of his rank. A tournament has none.
    rank: str

    @property
    def places_lost(self) -> int:
        return max(-self.moved, 0)

    @property
    def is_contender(self) -> bool:
        return _contends(self.warlord.status)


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

    @property
    def after_each_round(self) -> list[int]:
        return self.totals[1:]


class HeldTitle(NamedTuple, Generic[AnyWarlord]):
    title: Title
    holders: Sequence[AnyWarlord]


@dataclass(frozen=True)
class Standing:
    """A place in the standings with the whole `Warlord` and `Seat`, for sheets, downloads and actions."""

    place: int
    record: Record
    warlord: Warlord

    @property
    def seat(self) -> Seat:
        return self.warlord.seat

    @property
    def is_contender(self) -> bool:
        return _contends(self.seat.status)


class Standings:
    """Three queries in all. Each is made when it is first needed, so a page whose fragment is cached makes none.

    A page that will read `participants` passes `lists_battles`, and the results are counted from those same rows.
    """

    def __init__(self, campaign: Campaign, *, lists_battles: bool = False) -> None:
        self._lists_battles = lists_battles
        self.campaign = campaign
        self.rules = campaign.rules

    @cached_property
    def warlords(self) -> list[ListedWarlord]:
        """The living, the dead and the house's, by seat and then oldest first."""
        return list(map(ListedWarlord._make, _warlord_rows(self.campaign.pk)))

    @cached_property
    def participants(self) -> list[ListedParticipant]:
        """Those of every battle, fought or not, in the order of the battles."""
        return list(map(ListedParticipant._make, _participant_rows(self.campaign.pk)))

    @cached_property
    def _results(self) -> Sequence[CountedResult | ListedParticipant]:
        if self._lists_battles:
            return self.participants
        return list(map(CountedResult._make, _result_rows(self.campaign.pk)))

    @cached_property
    def _ledger(self) -> list[CountedEntry]:
        return list(map(CountedEntry._make, _ledger_rows(self.campaign.pk)))

    @cached_property
    def _ledger_by_seat(self) -> dict[int, list[CountedEntry]]:
        by_seat = defaultdict(list)
        for entry in self._ledger:
            by_seat[entry.seat].append(entry)
        return by_seat

    def _entries_of(self, seat: int, through: int) -> list[CountedEntry]:
        return [entry for entry in self._ledger_by_seat[seat] if entry.round <= through]

    @cached_property
    def _heads(self) -> dict[int, ListedWarlord]:
        """The living warlord of each line, by seat."""
        return {warlord.seat: warlord for warlord in self.warlords if warlord.heads_line}

    def places_of(
        self, heads: Mapping[int, ListedWarlord | Warlord], through: int = _EVERY_ROUND
    ) -> list[PlacedRecord]:
        """The places of the lines in `heads`, which is by seat, counting the rounds up to and including `through`."""
        records = {seat: Record(seat, rank=warlord.rank) for seat, warlord in heads.items()}
        for seat, record in records.items():
            entries = self._entries_of(seat, through)
            record.earned = score_of(entries, self.rules.scoring.best_battles)
            for entry in entries:
                record.all_earned += entry.earned
                record.purse += entry.spend
                if entry.note_event and (position := opening_position(entry.note_event, entry.earned, entry.spend)):
                    record.add_opening(position, sign=-1 if entry.reverses else 1)
        for result in self._results:
            if result.outcome and result.round <= through and result.seat in records:
                record = records[result.seat]
                record.add(result.outcome, result.held)
                if result.underdog:
                    record.underdog_honor += result.honor or 0
        return placed(records.values())

    @cached_property
    def places(self) -> list[PlacedRecord]:
        return self.places_of(self._heads)

    @cached_property
    def table(self) -> list[StandingsRow]:
        """In order of place."""
        earlier = self.places_of(self._heads, through=self.compared_round) if self.compared_round else []
        earlier_places = {record.seat: place for place, record in earlier}
        return [
            StandingsRow(
                place=place,
                moved=earlier_places.get(record.seat, place) - place,
                record=record,
                warlord=self._heads[record.seat],
                rank=rank_name(self.rules, record.rank),
            )
            for place, record in self.places
        ]

    @cached_property
    def _last_round_with_result(self) -> int:
        return max((result.round for result in self._results if result.outcome), default=0)

    @property
    def compared_round(self) -> int:
        """The round before the latest that has a result, or 0 if there is none."""
        return max(self._last_round_with_result - 1, 0)

    @cached_property
    def last_round(self) -> int:
        """The latest round that has a result, or in which honor was earned that no correction has taken back."""
        earned_in: dict[tuple[int, int], int] = defaultdict(int)
        for entry in self._ledger:
            earned_in[entry.round, entry.seat] += entry.earned
        scored = (round_number for (round_number, _seat), earned in earned_in.items() if earned)
        return max([self._last_round_with_result, *scored])

    @cached_property
    def paper_rounds(self) -> int:
        """How many rounds were played before the campaign came to the site. Only their sum is known."""
        first_on_site = min((result.round for result in self._results), default=_EVERY_ROUND)
        opened_in = (entry.round for entry in self._ledger if entry.cause == Cause.OPENING)
        return min((number for number in opened_in if number < first_on_site), default=0)

    @property
    def round_numbers(self) -> range:
        return range(self.paper_rounds or 1, self.last_round + 1)

    def honor_by_round(self, rows: Sequence[StandingsRow]) -> list[HonorByRound]:
        return [HonorByRound(row, self._scores_by_round(row.record.seat)) for row in rows]

    def _scores_by_round(self, seat: int) -> list[int]:
        """A line stands level through the rounds that were played on paper, at the score that they left him."""
        best_battles = self.rules.scoring.best_battles
        ends = [max(number, self.paper_rounds) for number in range(self.last_round + 1)]
        if best_battles:
            return [score_of(self._entries_of(seat, through), best_battles) for through in ends]
        gains = [0] * (max(ends) + 1)
        for entry in self._entries_of(seat, max(ends)):
            gains[entry.round] += entry.earned
        totals = list(accumulate(gains))
        return [totals[through] for through in ends]

    @cached_property
    def leaders(self) -> list[StandingsRow]:
        """The contenders who share the best place. No one leads until something has been fought or earned."""
        contenders = [row for row in self.table if row.is_contender]
        if not any(row.record.earned or row.record.wins or row.record.battles for row in contenders):
            return []
        best_place = contenders[0].place
        return [row for row in contenders if row.place == best_place]

    @cached_property
    def passed_over(self) -> list[StandingsRow]:
        """The removed players who would otherwise lead, or share the lead."""
        if not self.leaders:
            return []
        leading_place = self.leaders[0].place
        return [row for row in self.table if row.place <= leading_place and not row.is_contender]

    @cached_property
    def titles(self) -> list[HeldTitle[ListedWarlord]]:
        return season_titles(self.campaign, self.table)


def standings(campaign: Campaign) -> list[Standing]:
    """The same places as `Standings.table`, with whole models."""
    warlords = {warlord.seat_id: warlord for warlord in heads(campaign)}
    places = Standings(campaign).places_of(warlords)
    return [Standing(place, record, warlords[record.seat]) for place, record in places]


def heads(campaign: Campaign) -> list[Warlord]:
    """The living warlord of each line, with his seat."""
    warlords = list(Warlord.objects.filter(campaign=campaign.pk, heads_line=True).select_related("seat"))
    for warlord in warlords:
        warlord.campaign = campaign
    return sorted(warlords, key=lambda warlord: warlord.seat.number)


def rank_name(rules: Ruleset, rank: int) -> str:
    """Empty in a tournament, which has no ranks."""
    return "" if rules.event else rules.rank(rank).name


class _TitleCandidate(Protocol[AnyWarlord]):
    """A `StandingsRow` or a `Standing`."""

    @property
    def record(self) -> Record: ...
    @property
    def warlord(self) -> AnyWarlord: ...
    @property
    def is_contender(self) -> bool: ...


def season_titles(campaign: Campaign, table: Sequence[_TitleCandidate[AnyWarlord]]) -> list[HeldTitle[AnyWarlord]]:
    rules = campaign.rules
    warlords = {row.record.seat: row.warlord for row in table}
    records = [row.record for row in table if row.is_contender]
    won = titles(records, None if rules.event else lambda rank: rank_name(rules, rank))
    return [HeldTitle(title, [warlords[seat] for seat in title.seats]) for title in won]


def _contends(status: str) -> bool:
    """A removed player keeps his place in the table, but cannot be the victor or hold a title."""
    return status != Seat.Status.REMOVED


def _unconverted(flag: str) -> Expression:
    """A boolean column as the database gives it: 1 or 0 from SQLite. To convert it adds a third to a query's time."""
    return ExpressionWrapper(F(flag), output_field=Field())


@prepared
def _warlord_rows(campaign: int) -> Iterable[tuple[Any, ...]]:
    """The fields of `ListedWarlord`, in order."""
    warlords = Warlord.objects.filter(campaign=campaign).order_by("seat__number", "generation", "number")
    return warlords.values_list(
        "pk",
        "number",
        "name",
        "arms",
        "rank",
        _unconverted("heads_line"),
        "seat",
        "seat__name",
        "seat__status",
        "fell_in__number",
        "fell_in__moment",
    )


def _results_with(campaign: int, *more_columns: str) -> QuerySet[Any, Any]:
    """The fields of `CountedResult`, in order, and then `more_columns`."""
    return Participant.objects.filter(battle__campaign=campaign).values_list(
        "battle__round__number",
        "seat",
        "outcome",
        _unconverted("held"),
        "honor",
        _unconverted("underdog"),
        *more_columns,
    )


@prepared
def _result_rows(campaign: int) -> Iterable[tuple[Any, ...]]:
    return _results_with(campaign)


@prepared
def _participant_rows(campaign: int) -> Iterable[tuple[Any, ...]]:
    """The fields of `ListedParticipant`, in order."""
    rows = _results_with(campaign, "battle__number", "battle__status", "side", "warlord", "fingerprint", "stance")
    return rows.order_by("battle__number", "index")


@prepared
def _ledger_rows(campaign: int) -> Iterable[tuple[Any, ...]]:
    """The fields of `CountedEntry`. A line has about one a round, so to sum them in the database would be slower."""
    opening_note = Case(When(cause=Cause.OPENING.value, then="note_event"))
    entries = LedgerEntry.objects.filter(campaign=campaign)
    return entries.values_list("round", "seat", "earned", "spend", "cause", "moment", "reverses", opening_note)
