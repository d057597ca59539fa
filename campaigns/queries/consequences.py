"""What a correction changes, found by comparing the campaign before it and after."""

from dataclasses import dataclass
from typing import Self

from campaigns.models import Battle, Campaign, LedgerEntry
from campaigns.queries.standings import Standing, standings


@dataclass(frozen=True)
class Change:
    """One line's differences, as (what, before, after)."""

    player: str
    figures: list[tuple[str, object, object]]


@dataclass(frozen=True)
class Consequences:
    changes: list[Change]
    entries: list[LedgerEntry]
    marked: list[int]


@dataclass(frozen=True)
class Snapshot:
    campaign: Campaign
    lines: dict[int, tuple[str, dict[str, object]]]
    entries: int
    marks: dict[int, list[str]]

    @classmethod
    def of(cls, campaign: Campaign) -> Self:
        lines = {row.record.seat: (row.seat.name, _figures(campaign, row)) for row in standings(campaign)}
        entries = LedgerEntry.objects.filter(campaign=campaign).count()
        return cls(
            campaign, lines, entries, dict(Battle.objects.filter(campaign=campaign).values_list("number", "marks"))
        )

    def compared_with(self, after: Self) -> Consequences:
        changes = []
        for seat, (player, now) in after.lines.items():
            was = self.lines[seat][1]
            if figures := [(name, was[name], value) for name, value in now.items() if value != was[name]]:
                changes.append(Change(player, figures))
        added = LedgerEntry.objects.filter(campaign=self.campaign).order_by("pk")
        marked = sorted(number for number, marks in after.marks.items() if marks != self.marks[number])
        return Consequences(changes, list(added.select_related("seat", "battle")[self.entries :]), marked)


def _figures(campaign: Campaign, row: Standing) -> dict[str, object]:
    warlord = row.warlord
    return {
        "Warlord": warlord.name,
        "Place": row.place,
        "Honor earned": row.record.earned,
        "Honor to spend": row.record.purse,
        "Wins": row.record.wins,
        "Rank": campaign.rules.rank(warlord.rank).name,
        "Esteem": warlord.esteem,
        **dict(warlord.estate.skills),
    }
