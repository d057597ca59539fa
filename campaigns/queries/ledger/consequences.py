"""What a correction changes, found by comparing the campaign before it and after."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from campaigns.models import Battle, Bye, Campaign, LedgerEntry, Participant
from campaigns.models.battles import UNREVEALED
from campaigns.models.prepared import prepared
from campaigns.queries.realm.corrections import LandMoved, LandSnapshot
from campaigns.queries.standings import Standing, standings
from campaigns.rules.warlords.pronouns import Pronouns
from campaigns.text.events.base import StoredEvent


class FigureChange(NamedTuple):
    name: str
    before: object
    after: object


@dataclass(frozen=True)
class LineChange:
    player: str
    figures: list[FigureChange]


class LineSnapshot(NamedTuple):
    player: str
    figures: dict[str, object]
    pronouns: Pronouns
    # Its head's primary key and generation. One or the other changes when a death is added or undone.
    head: tuple[int, int]


class NewEntry(NamedTuple):
    entry: LedgerEntry
    label: str


@dataclass(frozen=True)
class Consequences:
    # The campaign's, from before the correction.
    stamp: str
    changes: list[LineChange]
    entries: list[NewEntry]
    marked: list[int]
    # A sentence for each battle that passes to another warlord of the line.
    handovers: list[str]
    lost_byes: list[str]
    # None while the map is off.
    land: LandMoved | None

    @property
    def gist(self) -> object:
        """All that is shown, less what differs from one trial of the same correction to the next."""
        postings = [(entry.seat.number, entry.cause, entry.earned, entry.spend) for entry, _ in self.entries]
        land = (self.land.fiefs, self.land.lapses) if self.land else None
        return self.changes, postings, self.marked, self.handovers, self.lost_byes, land


class ParticipantSnapshot(NamedTuple):
    """What anyone may know of who fights on one side. That he has rolled, or has a draft, is a secret."""

    battle: int
    status: str
    warlord: str
    generation: int
    receipt: str


@dataclass(frozen=True)
class Snapshot:
    campaign: Campaign
    lines: dict[int, LineSnapshot]
    # The primary key of the ledger's latest entry, or 0.
    last_entry: int
    # By number, for the battles that have any.
    marks: dict[int, list[StoredEvent]]
    participants: dict[int, ParticipantSnapshot]
    # Each as its round's number and its player's name.
    byes: set[tuple[int, str]]
    land: LandSnapshot | None

    @classmethod
    def of(cls, campaign: Campaign) -> Self:
        return cls(
            campaign=campaign,
            lines=_lines(campaign),
            last_entry=max(_last_entry(campaign.pk), default=0),
            marks=dict(_marks(campaign.pk)),
            participants=_participants_of(campaign),
            byes=set(_byes(campaign.pk)),
            land=LandSnapshot.of(campaign),
        )

    def changes_since(self) -> Consequences:
        """It reads again only what a correction can have changed."""
        campaign = self.campaign
        lines = _lines(campaign)
        entries = [
            NewEntry(entry, entry.label_for(lines[entry.seat_id].pronouns))
            for entry in _entries_after(campaign.pk, self.last_entry)
        ]
        lost_byes = self.byes - set(_byes(campaign.pk)) if self.byes else set()
        return Consequences(
            stamp=campaign.stamp,
            changes=list(self._line_changes(lines)),
            entries=entries,
            marked=sorted(number for number, marks in _marks(campaign.pk) if marks != self.marks.get(number)),
            handovers=self._handovers(lines),
            lost_byes=[f"{name} loses the bye in round {number}." for number, name in sorted(lost_byes)],
            land=self.land.moved_since() if self.land else None,
        )

    def _line_changes(self, lines: dict[int, LineSnapshot]) -> Iterator[LineChange]:
        for seat, line in lines.items():
            before = self.lines[seat].figures
            figures = [
                FigureChange(name, before[name], now) for name, now in line.figures.items() if now != before[name]
            ]
            if figures:
                yield LineChange(line.player, figures)

    def _handovers(self, lines: dict[int, LineSnapshot]) -> list[str]:
        if all(line.head == self.lines[seat].head for seat, line in lines.items()):
            return []
        after = _participants_of(self.campaign)
        return [_handover(old, after[pk]) for pk, old in self.participants.items() if old.warlord != after[pk].warlord]


def _lines(campaign: Campaign) -> dict[int, LineSnapshot]:
    lines = {}
    for row in standings(campaign):
        head = (row.warlord.pk, row.warlord.generation)
        lines[row.record.seat] = LineSnapshot(row.seat.name, _figures(campaign, row), row.warlord.pronouns, head)
    return lines


def _participants_of(campaign: Campaign) -> dict[int, ParticipantSnapshot]:
    return {pk: ParticipantSnapshot(*row) for pk, *row in _participants(campaign.pk)}


def _handover(old: ParticipantSnapshot, new: ParticipantSnapshot) -> str:
    passes = f"Battle {old.battle} passes from {old.warlord} to {new.warlord}."
    if old.receipt and not new.receipt:
        return f"{passes} The orders that {old.warlord} sealed for it are discarded, and the heir starts afresh."
    if old.status in UNREVEALED and new.generation > old.generation:
        return f"{passes} Any levy or draft that {old.warlord} has for it is discarded."
    return passes


def _figures(campaign: Campaign, row: Standing) -> dict[str, object]:
    warlord = row.warlord
    return {
        "Warlord": warlord.name,
        "Place": row.place,
        "Honor earned": row.record.all_earned,
        **({"Honor that counts": row.record.earned} if campaign.rules.scoring.best_battles else {}),
        "Honor to spend": row.record.purse,
        "Wins": row.record.wins,
        "Rank": warlord.pronouns.title(campaign.rules.rank(warlord.rank).name),
        "Esteem": warlord.esteem,
        **dict(warlord.estate.skills),
    }


@prepared
def _last_entry(campaign: int) -> Iterable[int]:
    return LedgerEntry.objects.filter(campaign=campaign).order_by("-pk").values_list("pk", flat=True)[:1]


@prepared
def _entries_after(campaign: int, pk: int) -> Iterable[LedgerEntry]:
    return LedgerEntry.objects.filter(campaign=campaign, pk__gt=pk).select_related("seat", "battle").order_by("pk")


@prepared
def _marks(campaign: int) -> Iterable[tuple[int, list[StoredEvent]]]:
    return Battle.objects.filter(campaign=campaign).exclude(mark_events=[]).values_list("number", "mark_events")


@prepared
def _participants(campaign: int) -> Iterable[tuple[Any, ...]]:
    participants = Participant.objects.filter(battle__campaign=campaign).order_by("battle__number", "index")
    public = ("battle__number", "battle__status", "warlord__name", "warlord__generation", "fingerprint")
    return participants.values_list("pk", *public)


@prepared
def _byes(campaign: int) -> Iterable[tuple[int, str]]:
    return Bye.objects.filter(round__campaign=campaign).values_list("round__number", "seat__name")
