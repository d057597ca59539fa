"""A campaign's whole ledger, as light rows for a replay."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import Case, QuerySet, When

from campaigns.models import Campaign, LedgerEntry
from campaigns.models.prepared import prepared
from campaigns.rules.ledger import Cause, Posting
from campaigns.text.events.base import StoredEvent


class ReplayedEntry(NamedTuple):
    """As much of a `LedgerEntry` as a replay reads."""

    pk: int
    reverses_id: int | None
    result_id: int | None
    item: str
    level: int
    # None unless it is an opening position.
    note_event: StoredEvent | None
    posting: Posting


def replayed_entries(campaign: Campaign) -> list[ReplayedEntry]:
    """Oldest first."""
    return _as_entries(_all_rows(campaign.pk))


def entries_since(campaign: Campaign, known: list[ReplayedEntry]) -> list[ReplayedEntry]:
    """Those that have been added since `known` were read."""
    return _as_entries(_rows_after(campaign.pk, known[-1].pk)) if known else replayed_entries(campaign)


def _as_entries(rows: Iterable[tuple[Any, ...]]) -> list[ReplayedEntry]:
    return [
        ReplayedEntry(pk, reverses, result, item, level, note, Posting(moment, seat, Cause(cause), earned, spend))
        for pk, reverses, result, item, level, note, moment, seat, cause, earned, spend in rows
    ]


def _rows(campaign: int) -> QuerySet[Any, Any]:
    entries = LedgerEntry.objects.filter(campaign=campaign).order_by("pk")
    opening_note = Case(When(cause=Cause.OPENING.value, then="note_event"))
    return entries.values_list("pk", "reverses", "result", "item", "level", opening_note, *Posting._fields)


@prepared
def _all_rows(campaign: int) -> Iterable[tuple[Any, ...]]:
    return _rows(campaign)


@prepared
def _rows_after(campaign: int, pk: int) -> Iterable[tuple[Any, ...]]:
    return _rows(campaign).filter(pk__gt=pk)
