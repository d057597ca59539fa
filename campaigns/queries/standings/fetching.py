"""What the standings read from the database, as light rows."""

import json
from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import Case, Expression, ExpressionWrapper, F, Field, QuerySet, TextField, When
from django.db.models.functions import Cast

from campaigns.models import LedgerEntry, Participant
from campaigns.models.ledger import opening_position
from campaigns.models.prepared import prepared
from campaigns.rules.ledger import Cause, OpeningPosition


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
    pk: int
    reverses_id: int | None
    # What a purchase bought.
    item: str
    level: int
    # Its note, if it is an opening position. It stays text, as to decode a column slows every row.
    opening_json: str | None

    @property
    def opening(self) -> OpeningPosition | None:
        return opening_position(json.loads(self.opening_json), self.earned, self.spend) if self.opening_json else None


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
    round_name: str


def _unconverted(flag: str) -> Expression:
    """A boolean column as the database gives it: 1 or 0 from SQLite. To convert it adds a third to a query's time."""
    return ExpressionWrapper(F(flag), output_field=Field())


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
def result_rows(campaign: int) -> Iterable[tuple[Any, ...]]:
    return _results_with(campaign)


@prepared
def participant_rows(campaign: int) -> Iterable[tuple[Any, ...]]:
    """The fields of `ListedParticipant`, in order."""
    rows = _results_with(
        campaign, "battle__number", "battle__status", "side", "warlord", "fingerprint", "stance", "battle__round__name"
    )
    return rows.order_by("battle__number", "index")


@prepared
def ledger_rows(campaign: int) -> Iterable[tuple[Any, ...]]:
    """The fields of `CountedEntry`. A line has about one a round, so to sum them in the database would be slower."""
    opening_note = Case(When(cause=Cause.OPENING.value, then=Cast("note_event", TextField())))
    entries = LedgerEntry.objects.filter(campaign=campaign)
    columns = ("round", "seat", "earned", "spend", "cause", "moment", "pk", "reverses", "item", "level")
    return entries.values_list(*columns, opening_note)
