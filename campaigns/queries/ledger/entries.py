"""A campaign's whole ledger, as light rows for a replay."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import Case, When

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


def replayed_entries(campaign: Campaign, *, after: int = 0) -> list[ReplayedEntry]:
    """Oldest first. With `after`, only those that are newer than the entry with that primary key."""
    return [
        ReplayedEntry(pk, reverses, result, item, level, note, Posting(moment, seat, Cause(cause), earned, spend))
        for pk, reverses, result, item, level, note, moment, seat, cause, earned, spend in _rows(campaign.pk, after)
    ]


@prepared
def _rows(campaign: int, pk: int) -> Iterable[tuple[Any, ...]]:
    entries = LedgerEntry.objects.filter(campaign=campaign, pk__gt=pk).order_by("pk")
    opening_note = Case(When(cause=Cause.OPENING.value, then="note_event"))
    return entries.values_list("pk", "reverses", "result", "item", "level", opening_note, *Posting._fields)
