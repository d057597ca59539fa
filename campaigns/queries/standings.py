"""The standings. Every page, sheet and download takes them from here, so they always agree."""

from dataclasses import dataclass

from django.db.models import Count, Sum

from campaigns.models import Campaign, LedgerEntry, Seat, Side, Warlord
from campaigns.rules.standings import Record, Title, placed, titles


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


def standings(campaign: Campaign) -> list[Standing]:
    warlords = {warlord.seat_id: warlord for warlord in heads(campaign)}
    records = {seat: Record(seat, rank=warlord.rank) for seat, warlord in warlords.items()}
    sums = LedgerEntry.objects.filter(campaign=campaign.pk).values_list("seat").annotate(Sum("earned"), Sum("spend"))
    for seat, earned, purse in sums:
        if seat in records:
            records[seat].earned, records[seat].purse = earned, purse
    sides = Side.objects.filter(battle__campaign=campaign.pk).exclude(outcome="")
    for seat, outcome, held, underdog, count, honor in sides.values_list(
        "seat", "outcome", "held", "underdog"
    ).annotate(Count("pk"), Sum("honor", default=0)):
        if seat in records:
            records[seat].count(outcome, held, count, honor if underdog else 0)
    return [Standing(place, record, warlords[record.seat]) for place, record in placed(records.values())]


def season_titles(campaign: Campaign, table: list[Standing]) -> list[tuple[Title, list[Warlord]]]:
    rules, warlords = campaign.rules, {row.record.seat: row.warlord for row in table}
    found = titles([row.record for row in table], None if rules.event else lambda rank: rules.rank(rank).name)
    return [(title, [warlords[seat] for seat in title.seats]) for title in found]
