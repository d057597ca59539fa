"""Working out the standings from the results and the ledger."""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import accumulate

from campaigns.models import Campaign, Faction, Realm, Warlord
from campaigns.models.prepared import prepared
from campaigns.queries.factions.named import factions_of
from campaigns.queries.realm.events import realm_of
from campaigns.queries.standings.factions import FactionTableRow, faction_table, leading_factions
from campaigns.queries.standings.fetching import (
    CountedEntry,
    CountedResult,
    ListedParticipant,
    ledger_rows,
    participant_rows,
    result_rows,
)
from campaigns.queries.standings.rows import HonorByRound, Standing, StandingsRow
from campaigns.queries.standings.titles import HeldTitle, season_titles
from campaigns.queries.warlords.families import Families, ListedWarlord
from campaigns.rules.ledger import Cause
from campaigns.rules.places_and_titles import PlacedRecord, Record, placed, score_of
from campaigns.rules.realm.holdings import fiefs_that_count

_EVERY_ROUND = sys.maxsize


class Standings:
    """Three queries, one more if the campaign has a map, and another if it has factions.

    Each is made when it is first needed, so a page whose fragment is cached makes none.

    A page that will read `participants` passes `lists_battles`, and the results are counted from those same rows.
    """

    def __init__(self, campaign: Campaign, *, lists_battles: bool = False) -> None:
        self._lists_battles = lists_battles
        self.campaign = campaign
        self.rules = campaign.rules
        self.families = Families(campaign)

    @cached_property
    def participants(self) -> list[ListedParticipant]:
        """Those of every battle, fought or not, in the order of the battles."""
        return list(map(ListedParticipant._make, participant_rows(self.campaign.pk)))

    @cached_property
    def results(self) -> Sequence[CountedResult | ListedParticipant]:
        if self._lists_battles:
            return self.participants
        return list(map(CountedResult._make, result_rows(self.campaign.pk)))

    @cached_property
    def ledger(self) -> list[CountedEntry]:
        return list(map(CountedEntry._make, ledger_rows(self.campaign.pk)))

    @cached_property
    def _ledger_by_seat(self) -> dict[int, list[CountedEntry]]:
        by_seat = defaultdict(list)
        for entry in self.ledger:
            by_seat[entry.seat].append(entry)
        return by_seat

    def _entries_of(self, seat: int, through: int) -> list[CountedEntry]:
        return [entry for entry in self._ledger_by_seat[seat] if entry.round <= through]

    def records_of(self, heads: Mapping[int, ListedWarlord | Warlord], through: int = _EVERY_ROUND) -> list[Record]:
        """Of the lines in `heads`, which is by seat, counting the rounds up to and including `through`."""
        records = {seat: Record(seat, rank=warlord.rank) for seat, warlord in heads.items()}
        for seat, record in records.items():
            entries = self._entries_of(seat, through)
            record.earned = self._score(entries)
            for entry in entries:
                record.all_earned += entry.earned
                record.purse += entry.spend
                if entry.opening_json and (position := entry.opening):
                    record.add_opening(position, sign=-1 if entry.reverses_id else 1)
        for result in self.results:
            if result.outcome and result.round <= through and result.seat in records:
                record = records[result.seat]
                record.add(result.outcome, result.held)
                if result.underdog:
                    record.underdog_honor += result.honor or 0
        return list(records.values())

    def _score(self, entries: Iterable[CountedEntry]) -> int:
        return score_of(entries, self.rules.scoring.best_battles)

    def places_of(
        self, heads: Mapping[int, ListedWarlord | Warlord], through: int = _EVERY_ROUND
    ) -> list[PlacedRecord]:
        return placed(self.records_of(heads, through))

    @cached_property
    def places(self) -> list[PlacedRecord]:
        return self.places_of(self.families.heads)

    @cached_property
    def table(self) -> list[StandingsRow]:
        """In order of place."""
        heads = self.families.heads
        earlier = self.places_of(heads, through=self.compared_round) if self.compared_round else []
        earlier_places = {record.seat: place for place, record in earlier}
        fiefs = fiefs_that_count(self.realm.land.holdings) if self.realm else Counter()
        factions = {faction.pk: faction for faction in self.factions}
        rows = []
        for place, record in self.places:
            head = heads[record.seat]
            record.fiefs = fiefs[head.seat_number]
            row = StandingsRow(
                place=place,
                moved=earlier_places.get(record.seat, place) - place,
                record=record,
                warlord=head,
                rank=head.pronouns.title(self.rules.rank_name(record.rank)),
                faction=factions.get(head.faction or 0),
            )
            rows.append(row)
        return rows

    @cached_property
    def realm(self) -> Realm | None:
        return realm_of(self.campaign)

    @cached_property
    def factions(self) -> list[Faction]:
        return factions_of(self.campaign)

    @cached_property
    def faction_table(self) -> list[FactionTableRow]:
        return faction_table(self.factions, self.table)

    @cached_property
    def leading_factions(self) -> list[FactionTableRow]:
        return leading_factions(self.faction_table)

    @cached_property
    def _last_round_with_result(self) -> int:
        return max((result.round for result in self.results if result.outcome), default=0)

    @property
    def compared_round(self) -> int:
        """The round before the latest that has a result, or 0 if there is none."""
        return max(self._last_round_with_result - 1, 0)

    @cached_property
    def last_round(self) -> int:
        """The latest round that has a result, or in which honor was earned that no correction has taken back."""
        earned_in: dict[tuple[int, int], int] = defaultdict(int)
        for entry in self.ledger:
            earned_in[entry.round, entry.seat] += entry.earned
        scored = (round_number for (round_number, _seat), earned in earned_in.items() if earned)
        return max([self._last_round_with_result, *scored])

    @cached_property
    def paper_rounds(self) -> int:
        """How many rounds were played before the campaign came to the site. Only their sum is known."""
        first_on_site = min((result.round for result in self.results), default=_EVERY_ROUND)
        opened_in = (entry.round for entry in self.ledger if entry.cause == Cause.OPENING)
        return min((number for number in opened_in if number < first_on_site), default=0)

    @cached_property
    def round_numbers(self) -> range:
        return range(self.paper_rounds or 1, self.last_round + 1)

    def honor_by_round(self, rows: Sequence[StandingsRow]) -> list[HonorByRound]:
        return [HonorByRound(row, self._scores_by_round(row.record.seat)) for row in rows]

    def _scores_by_round(self, seat: int) -> list[int]:
        """A line stands level through the rounds that were played on paper, at the score that they left him."""
        ends = [max(number, self.paper_rounds) for number in range(self.last_round + 1)]
        if self.rules.scoring.best_battles:
            return [self._score(self._entries_of(seat, through)) for through in ends]
        gains = [0] * (max(ends) + 1)
        for entry in self._entries_of(seat, max(ends)):
            gains[entry.round] += entry.earned
        totals = list(accumulate(gains))
        return [totals[through] for through in ends]

    @cached_property
    def leaders(self) -> list[StandingsRow]:
        """The contenders who share the best place. No one leads until something has been fought or earned."""
        contenders = [row for row in self.table if row.is_contender]
        if not any(row.record.has_scored for row in contenders):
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
    def titles(self) -> list[HeldTitle]:
        return season_titles(self.rules, self.table)


def standings(campaign: Campaign) -> list[Standing]:
    """The same places as `Standings.table`, with whole models."""
    warlords = {warlord.seat_id: warlord for warlord in heads(campaign)}
    places = Standings(campaign).places_of(warlords)
    return [Standing(place, record, warlords[record.seat]) for place, record in places]


def heads(campaign: Campaign) -> list[Warlord]:
    """The living warlord of each line, with his seat."""
    warlords = _heads_with_seats(campaign.pk)
    for warlord in warlords:
        warlord.campaign = campaign
    return sorted(warlords, key=lambda warlord: warlord.seat.number)


@prepared
def _heads_with_seats(campaign: int) -> Iterable[Warlord]:
    return Warlord.objects.filter(campaign=campaign, heads_line=True).select_related("seat")
