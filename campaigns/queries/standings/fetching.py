"""What the standings read from the database, as light rows."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import Case, Expression, ExpressionWrapper, F, Field, QuerySet, Value, When

from campaigns.models import LedgerEntry, Participant, Seat
from campaigns.models.prepared import prepared
from campaigns.rules.ledger import Cause
from campaigns.rules.warlords.pronouns import PRONOUNS, Pronouns
from campaigns.text.events.base import StoredEvent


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
    seat_number: int
    faction: int | None
    pronoun: str
    faction_colour: str | None

    @property
    def pronouns(self) -> Pronouns:
        return PRONOUNS[self.pronoun]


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
    round_name: str


def _unconverted(flag: str) -> Expression:
    """A boolean column as the database gives it: 1 or 0 from SQLite. To convert it adds a third to a query's time."""
    return ExpressionWrapper(F(flag), output_field=Field())


def _seats_with(campaign: int, faction_colour: str | Expression) -> QuerySet[Any, Any]:
    """The fields of `ListedWarlord`, in order, then the undone heirs. A seat without a warlord has a row too."""
    rows = Seat.objects.filter(campaign=campaign).values_list(
        "warlords__pk",
        "warlords__number",
        "warlords__name",
        "warlords__arms",
        "warlords__rank",
        _unconverted("warlords__heads_line"),
        "pk",
        "name",
        "status",
        "warlords__fell_in__number",
        "warlords__fell_in__moment",
        "number",
        "faction",
        "warlords__pronoun",
        faction_colour,
        "warlords__undone_heirs",
    )
    return rows.order_by("number", "warlords__generation", "warlords__number")


@prepared
def seat_rows(campaign: int) -> Iterable[tuple[Any, ...]]:
    """For a campaign that has no factions."""
    return _seats_with(campaign, Value(""))


@prepared
def seat_rows_with_colours(campaign: int) -> Iterable[tuple[Any, ...]]:
    return _seats_with(campaign, "faction__colour")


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
    opening_note = Case(When(cause=Cause.OPENING.value, then="note_event"))
    entries = LedgerEntry.objects.filter(campaign=campaign)
    return entries.values_list("round", "seat", "earned", "spend", "cause", "moment", "reverses", opening_note)
