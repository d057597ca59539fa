"""What a correction changes, found by comparing the campaign before it and after."""

from collections.abc import Iterable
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


class NewEntry(NamedTuple):
    entry: LedgerEntry
    label: str


@dataclass(frozen=True)
class Consequences:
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
    marks: dict[int, list[StoredEvent]]
    participants: dict[int, ParticipantSnapshot]
    # Each as its round's number and its player's name.
    byes: set[tuple[int, str]]
    land: LandSnapshot | None

    @classmethod
    def of(cls, campaign: Campaign) -> Self:
        lines = {
            row.record.seat: LineSnapshot(row.seat.name, _figures(campaign, row), row.warlord.pronouns)
            for row in standings(campaign)
        }
        return cls(
            campaign=campaign,
            lines=lines,
            last_entry=max(_last_entry(campaign.pk), default=0),
            marks=dict(_marks(campaign.pk)),
            participants={pk: ParticipantSnapshot(*row) for pk, *row in _participants(campaign.pk)},
            byes=set(_byes(campaign.pk)),
            land=LandSnapshot.of(campaign),
        )

    def compared_with(self, after: Self) -> Consequences:
        changes = []
        for seat, line in after.lines.items():
            before = self.lines[seat].figures
            figures = [
                FigureChange(name, before[name], now) for name, now in line.figures.items() if now != before[name]
            ]
            if figures:
                changes.append(LineChange(line.player, figures))
        marked = sorted(number for number, marks in after.marks.items() if marks != self.marks[number])
        entries = [
            NewEntry(entry, entry.label_for(after.lines[entry.seat_id].pronouns))
            for entry in _entries_after(self.campaign.pk, self.last_entry)
        ]
        participants = ((participant, after.participants[pk]) for pk, participant in self.participants.items())
        handovers = [_handover(old, new) for old, new in participants if old.warlord != new.warlord]
        lost_byes = [f"{name} loses the bye in round {number}." for number, name in sorted(self.byes - after.byes)]
        land = self.land.compared_with(after.land) if self.land and after.land else None
        return Consequences(changes, entries, marked, handovers, lost_byes, land)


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
    return Battle.objects.filter(campaign=campaign).values_list("number", "mark_events")


@prepared
def _participants(campaign: int) -> Iterable[tuple[Any, ...]]:
    participants = Participant.objects.filter(battle__campaign=campaign).order_by("battle__number", "index")
    public = ("battle__number", "battle__status", "warlord__name", "warlord__generation", "fingerprint")
    return participants.values_list("pk", *public)


@prepared
def _byes(campaign: int) -> Iterable[tuple[int, str]]:
    return Bye.objects.filter(round__campaign=campaign).values_list("round__number", "seat__name")
