"""The ledger of honor."""

from collections.abc import Iterable
from typing import Protocol, TypeVar

from django.db import models
from django.db.models import Q

from campaigns.models.battles import Battle
from campaigns.models.campaigns import Campaign
from campaigns.models.json_types import Json
from campaigns.models.results import Result
from campaigns.models.seats import Seat
from campaigns.rules.ledger import Cause, OpeningPosition, Posting
from campaigns.rules.warlords.pronouns import Pronouns
from campaigns.text.events.base import StoredEvent, load
from campaigns.text.events.ledger import OpeningNote, entry_label
from campaigns.text.events.references import Names


class _Reversible(Protocol):
    @property
    def pk(self) -> int: ...

    @property
    def reverses_id(self) -> int | None: ...


_Entry = TypeVar("_Entry", bound=_Reversible)


def not_reversed(entries: Iterable[_Entry]) -> list[_Entry]:
    """Those that still count: they neither reverse another nor have been reversed.

    A reversal has the seat, moment, round, cause and item of what it reverses, so `entries` may be narrowed by those.
    """
    entries = list(entries)
    undone = {entry.reverses_id for entry in entries}
    return [entry for entry in entries if not entry.reverses_id and entry.pk not in undone]


def opening_position(note_event: StoredEvent | None, earned: int, spend: int) -> OpeningPosition | None:
    """What an entry with these columns opens its line with, if its note is an opening's."""
    note = load(note_event, Names()) if note_event else None
    return note.position(earned, spend) if isinstance(note, OpeningNote) else None


class LedgerEntry(models.Model):
    """Honor moving in one seat's line. Entries are only added: a correction is an entry that reverses another."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="ledger")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="ledger")
    # The place in the ledger's order of what caused it. A correction keeps the moment and round that it corrects.
    moment = models.PositiveIntegerField()
    round = models.PositiveIntegerField()
    cause = models.CharField(max_length=12, choices=[(cause.value, cause.value) for cause in Cause])
    earned = models.IntegerField()
    spend = models.IntegerField()
    battle = models.ForeignKey(Battle, models.CASCADE, null=True, related_name="ledger")
    result = models.ForeignKey(Result, models.CASCADE, null=True, related_name="ledger")
    item = models.CharField(max_length=20, default="")
    level = models.PositiveSmallIntegerField(default=0)
    # What was bought, why it was granted, or what the line opened with.
    note_event: Json[StoredEvent | None] = models.JSONField(null=True)
    # The reason that was typed for the correction that wrote this entry.
    correction = models.TextField(default="")
    # Names the form that made a grant, so that pressing twice grants once.
    key = models.CharField(max_length=64, default="")
    reverses = models.OneToOneField("self", models.CASCADE, null=True, related_name="reversal")
    at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["result", "seat"], condition=Q(cause="battle", reverses=None), name="one_award_per_revision"
            ),
            models.UniqueConstraint(fields=["campaign", "key"], condition=~Q(key=""), name="grant_once"),
        ]

    @property
    def note(self) -> str:
        return load(self.note_event, Names()).sentence() if self.note_event else ""

    @property
    def label(self) -> str:
        """What the entry is for, in a few words."""
        is_reversal = bool(self.reverses_id)
        return entry_label(Cause(self.cause), self.note, earned=self.earned, spend=self.spend, is_reversal=is_reversal)

    def label_for(self, pronouns: Pronouns) -> str:
        """With any rank that was bought as that warlord bears it."""
        return pronouns.title(self.label) if self.cause == Cause.PURCHASE else self.label

    @property
    def opening(self) -> OpeningPosition | None:
        return opening_position(self.note_event, self.earned, self.spend)

    @property
    def posting(self) -> Posting:
        return Posting(self.moment, self.seat_id, Cause(self.cause), self.earned, self.spend)
