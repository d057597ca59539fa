"""The standings. Every page, sheet and download takes them from here, so they always agree."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from django.db.models import Count, Sum

from campaigns.models import Campaign, LedgerEntry, Participant, Seat, Warlord
from campaigns.models.prepared import prepared
from campaigns.rules.rulebooks.ruleset import Ruleset
from campaigns.rules.standings import Record, Title, placed, titles

Honor = tuple[int, int, int]  # seat, earned, to spend
Outcomes = tuple[int, str, bool | None, bool, int, int]  # seat, outcome, held, underdog, how many, their honor


@dataclass(frozen=True)
class Standing:
    place: int
    record: Record
    warlord: Warlord

    @property
    def seat(self) -> Seat:
        return self.warlord.seat


def heads(campaign: Campaign) -> list[Warlord]:
    """The living warlord of each line, with his seat."""
    found = list(Warlord.objects.filter(campaign=campaign.pk, heads_line=True).select_related("seat"))
    for warlord in found:
        warlord.campaign = campaign
    return sorted(found, key=lambda warlord: warlord.seat.number)


def tallied(ranks: Mapping[int, int], sums: Iterable[Honor], outcomes: Iterable[Outcomes]) -> list[tuple[int, Record]]:
    """The places of the lines in `ranks`, which gives each seat its rank."""
    records = {seat: Record(seat, rank=rank) for seat, rank in ranks.items()}
    for seat, earned, purse in sums:
        if record := records.get(seat):
            record.earned += earned
            record.purse += purse
    for seat, outcome, held, underdog, count, honor in outcomes:
        if record := records.get(seat):
            record.count(outcome, held, count, honor if underdog else 0)
    return placed(records.values())


def places(campaign: Campaign, ranks: Mapping[int, int]) -> list[tuple[int, Record]]:
    return tallied(ranks, _honor(campaign.pk), _outcomes(campaign.pk))


def standings(campaign: Campaign) -> list[Standing]:
    warlords = {warlord.seat_id: warlord for warlord in heads(campaign)}
    table = places(campaign, {seat: warlord.rank for seat, warlord in warlords.items()})
    return [Standing(place, record, warlords[record.seat]) for place, record in table]


def titles_among(rules: Ruleset, records: Sequence[Record]) -> list[Title]:
    return titles(records, None if rules.event else lambda rank: rules.rank(rank).name)


def contends(status: str) -> bool:
    """A removed player keeps his place in the table, but cannot be the victor or hold a title."""
    return status != Seat.Status.REMOVED


def season_titles(campaign: Campaign, table: list[Standing]) -> list[tuple[Title, list[Warlord]]]:
    warlords = {row.record.seat: row.warlord for row in table}
    found = titles_among(campaign.rules, [row.record for row in table if contends(row.seat.status)])
    return [(title, [warlords[seat] for seat in title.seats]) for title in found]


@prepared
def _honor(campaign: int) -> Iterable[Honor]:
    return LedgerEntry.objects.filter(campaign=campaign).values_list("seat").annotate(Sum("earned"), Sum("spend"))


@prepared
def _outcomes(campaign: int) -> Iterable[Outcomes]:
    participants = Participant.objects.filter(battle__campaign=campaign).exclude(outcome="")
    return participants.values_list("seat", "outcome", "held", "underdog").annotate(
        Count("pk"), Sum("honor", default=0)
    )
