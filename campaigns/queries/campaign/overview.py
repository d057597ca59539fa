"""A campaign at a glance. Nothing is fetched until it is read, so a page whose fragment is cached asks for nothing."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import accumulate, groupby, permutations
from typing import Any, NamedTuple

from django.db.models import Sum
from django.db.models.functions import Length
from django.utils.safestring import SafeString

from campaigns.models import Campaign, LedgerEntry, Participant, Warlord
from campaigns.models.battles import UNSETTLED, Status
from campaigns.models.prepared import prepared
from campaigns.pictures.charts import Runner, race_svg
from campaigns.queries.standings import contends, tallied, titles_among
from campaigns.rules.results.statistics import WinRecord, by_stance, name_of, win_records
from campaigns.rules.standings import Record, Title
from campaigns.rules.words import folded

RUNNERS = 5
STATUS_LABELS = dict(Status.choices)


class ListedWarlord(NamedTuple):
    """As much of a warlord as a list shows. The filters `named` and `linked` take one."""

    pk: int
    number: int
    name: str
    arms: str
    rank: int
    heads_line: bool
    seat: int
    player: str
    status: str


class ListedParticipant(NamedTuple):
    """What anyone may know of one participant in a battle."""

    battle: int
    round: int
    status: str
    side: int
    seat: int
    warlord: int
    sealed: int
    stance: str
    outcome: str
    held: bool | None
    honor: int | None
    underdog: bool


class StandingsRow(NamedTuple):
    place: int
    moved: int
    record: Record
    warlord: ListedWarlord
    rank: str


class Pairing(NamedTuple):
    number: int
    round: int
    status: str
    label: str
    participants: list[tuple[ListedWarlord, ListedParticipant, str]]


ORDERS: dict[str, Callable[[StandingsRow], int | str]] = {
    "place": lambda row: row.place,
    "name": lambda row: folded(row.warlord.name),
    "rank": lambda row: -row.record.rank,
    "wins": lambda row: -row.record.wins,
    "holds": lambda row: -row.record.holds,
    "purse": lambda row: -row.record.purse,
    "honor": lambda row: -row.record.earned,
}


class Limits(NamedTuple):
    """How much a page draws, so that it is quick at any size."""

    rows: int | None = 24
    grid: int = 8
    pairings: int = 12


class Overview:
    """Three queries in all. `sort` is a key of ORDERS, with a leading minus to reverse it."""

    def __init__(self, campaign: Campaign, sort: str = "place", limits: Limits | None = None) -> None:
        self.campaign, self.rules, self.limits = campaign, campaign.rules, limits or Limits()
        self.sort = sort if sort.removeprefix("-") in ORDERS else "place"

    @cached_property
    def _banners(self) -> dict[int, ListedWarlord]:
        return {row[0]: ListedWarlord._make(row) for row in _banner_rows(self.campaign.pk)}

    @cached_property
    def _heads(self) -> dict[int, ListedWarlord]:
        return {banner.seat: banner for banner in self._banners.values() if banner.heads_line}

    @cached_property
    def _parts(self) -> list[ListedParticipant]:
        return list(map(ListedParticipant._make, _part_rows(self.campaign.pk)))

    @cached_property
    def _sums(self) -> list[tuple[int, int, int, int]]:
        return _sums_by_round(self.campaign.pk)

    @cached_property
    def last_round(self) -> int:
        """The latest round in which anything has been won."""
        scored = [number for number, _, earned, _ in self._sums if earned]
        return max([0, *scored, *(part.round for part in self._parts if part.outcome)])

    @cached_property
    def compared_round(self) -> int:
        """The round before the latest that has a result."""
        return max([0, *(part.round for part in self._parts if part.outcome)]) - 1

    def _places(self, through: int) -> list[tuple[int, Record]]:
        parts = (part for part in self._parts if part.outcome and part.round <= through)
        return tallied(
            {seat: banner.rank for seat, banner in self._heads.items()},
            ((seat, earned, purse) for number, seat, earned, purse in self._sums if number <= through),
            ((part.seat, part.outcome, part.held, part.underdog, 1, part.honor or 0) for part in parts),
        )

    @cached_property
    def table(self) -> list[StandingsRow]:
        """The standings, with the places that each line has gained since the round before the latest."""
        earlier = self._places(self.compared_round) if self.compared_round > 0 else []
        before = {record.seat: place for place, record in earlier}
        return [
            StandingsRow(
                place, before.get(record.seat, place) - place, record, self._heads[record.seat], self._rank(record)
            )
            for place, record in self._places(self.campaign.round_number)
        ]

    def _rank(self, record: Record) -> str:
        return "" if self.rules.event else self.rules.rank(record.rank).name

    @cached_property
    def rows(self) -> list[StandingsRow]:
        ordered = sorted(self.table, key=ORDERS[self.sort.removeprefix("-")], reverse=self.sort.startswith("-"))
        return ordered[: self.limits.rows]

    @cached_property
    def _contenders(self) -> list[StandingsRow]:
        return [row for row in self.table if contends(row.warlord.status)]

    @cached_property
    def leaders(self) -> list[StandingsRow]:
        if not any(row.record.earned or row.record.wins or row.record.battles for row in self._contenders):
            return []
        return [row for row in self._contenders if row.place == self._contenders[0].place]

    @cached_property
    def passed_over(self) -> list[StandingsRow]:
        """The removed players who would otherwise lead, or share the lead."""
        first = self.leaders[0].place if self.leaders else 0
        return [row for row in self.table if row.place <= first and not contends(row.warlord.status)]

    @cached_property
    def titles(self) -> list[tuple[Title, list[ListedWarlord]]]:
        found = titles_among(self.rules, [row.record for row in self._contenders])
        return [(title, [self._heads[seat] for seat in title.seats]) for title in found]

    @cached_property
    def fought(self) -> list[list[ListedParticipant]]:
        return [lineup for lineup in self._lineups if lineup[0].status == "confirmed"]

    @cached_property
    def _lineups(self) -> list[list[ListedParticipant]]:
        return [list(lineup) for _, lineup in groupby(self._parts, key=lambda part: part.battle)]

    @cached_property
    def current(self) -> list[list[ListedParticipant]]:
        """The battles of the latest round, and any left over from earlier ones."""
        number = self.campaign.round_number
        lineups = [lineup for lineup in self._lineups if lineup[0].round == number or lineup[0].status in UNSETTLED]
        return sorted(lineups, key=lambda lineup: lineup[0].status == Status.CALLED_OFF)

    @cached_property
    def pairings(self) -> list[Pairing]:
        found = []
        for lineup in self.current[: self.limits.pairings]:
            parts = [part for part in lineup if part.warlord in self._banners]
            participants = [
                (self._banners[part.warlord], part, name_of(self.rules.stances, part.stance)) for part in parts
            ]
            found.append(Pairing(*lineup[0][:3], str(STATUS_LABELS[lineup[0].status]), participants))
        return found

    @cached_property
    def progress(self) -> list[tuple[StandingsRow, list[int]]]:
        """Each line's honor earned at the start, and after each round."""
        gains: dict[int, list[int]] = defaultdict(lambda: [0] * (self.last_round + 1))
        for number, seat, earned, _ in self._sums:
            if earned:
                gains[seat][number] += earned
        return [(row, list(accumulate(gains[row.record.seat]))) for row in self.table[: self.limits.rows]]

    @cached_property
    def runners(self) -> list[StandingsRow]:
        return self.table[:RUNNERS] if self.last_round else []

    @cached_property
    def race(self) -> SafeString:
        leading = self.progress[:RUNNERS]
        return race_svg([Runner(row.warlord.name, row.warlord.arms, totals) for row, totals in leading])

    @cached_property
    def grid(self) -> list[tuple[ListedWarlord, list[WinRecord | None]]]:
        """How each of the leading lines has fared against each of the others."""
        banners = [row.warlord for row in self.table[: self.limits.grid]]
        seats = {banner.seat for banner in banners}
        met = win_records(
            ((own.seat, enemy.seat), own)
            for lineup in self.fought
            for own, enemy in permutations(lineup, 2)
            if own.side != enemy.side and own.seat in seats and enemy.seat in seats
        )
        return [(own, [met.get((own.seat, enemy.seat)) for enemy in banners]) for own in banners] if met else []

    @cached_property
    def stances(self) -> list[tuple[str, WinRecord]]:
        return by_stance(
            self.rules.stances, win_records((part.stance, part) for lineup in self.fought for part in lineup)
        )


@prepared
def _banner_rows(campaign: int) -> Iterable[tuple[Any, ...]]:
    rows = Warlord.objects.filter(campaign=campaign).order_by("seat__number")
    return rows.values_list(*ListedWarlord._fields[:7], "seat__name", "seat__status")


@prepared
def _part_rows(campaign: int) -> Iterable[tuple[Any, ...]]:
    rows = Participant.objects.filter(battle__campaign=campaign).order_by("battle__number", "index")
    battle = ("battle__number", "battle__round__number", "battle__status")
    return rows.values_list(*battle, "side", "seat", "warlord", Length("fingerprint"), *ListedParticipant._fields[7:])


@prepared
def _sums_by_round(campaign: int) -> Iterable[tuple[int, int, int, int]]:
    entries = LedgerEntry.objects.filter(campaign=campaign)
    return entries.values_list("round", "seat").annotate(Sum("earned"), Sum("spend"))
