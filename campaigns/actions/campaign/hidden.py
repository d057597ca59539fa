"""Campaigns on their way in or out.

SQLite has one write lock, so a whole campaign cannot be written or deleted in one transaction without stalling the
site. It is done in many short ones, while the campaign is hidden. The clock clears away whatever a crash leaves.
"""

import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from itertools import islice
from typing import Any

from django.db import connection, transaction
from django.db.models import QuerySet

from campaigns import ambient, models
from campaigns.models import Campaign, Rulebook
from campaigns.queries.bulk import batches
from campaigns.rules.refusal import refusal
from campaigns.rules.rulebooks.shipped import shipped_rules

BATCH = 300
# Longer than the audit of the largest import, during which nothing is written.
_LEASE = timedelta(minutes=15)
_DISCARDED = datetime(1970, 1, 1, tzinfo=UTC)
# A writer that waits for SQLite tries again every 100 ms, so it cannot miss a pause of this length.
_PAUSE_SECONDS = 0.12
_SECONDS_BETWEEN_PAUSES = 0.4
# The tables that can be long, with their way to the campaign. Each comes before any to which it refers.
_LONG_TABLES: list[tuple[Any, str]] = [
    (models.ChronicleEntry, "campaign"),
    (models.LedgerEntry, "campaign"),
    (models.LandChange, "campaign"),
    (models.LandEvent, "campaign"),
    (models.Post, "campaign"),
    (models.Tap, "battle__campaign"),
    (models.Result, "battle__campaign"),
    (models.Mustering, "warlord__campaign"),
    (models.Participant, "battle__campaign"),
    (models.Warlord, "campaign"),
    (models.Battle, "campaign"),
    (models.Bye, "round__campaign"),
    (models.Round, "campaign"),
]


class _Turns:
    """Short transactions, with pauses in which other writers get theirs."""

    def __init__(self) -> None:
        self.since = time.monotonic()

    @contextmanager
    def take(self) -> Iterator[None]:
        is_due = time.monotonic() - self.since > _SECONDS_BETWEEN_PAUSES
        if is_due and connection.vendor == "sqlite" and not connection.in_atomic_block:
            time.sleep(_PAUSE_SECONDS)
            self.since = time.monotonic()
        with transaction.atomic():
            yield


class Arrival:
    """A new campaign that no one can see until it is saved with no `hidden_until`."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self._turns = _Turns()
        campaign.slug = _unreachable_slug()
        campaign.hidden_until = ambient.now() + _LEASE
        campaign.save()

    @contextmanager
    def step(self) -> Iterator[None]:
        """A transaction, which also tells the clock that the import is alive."""
        with self._turns.take():
            alive = Campaign.with_hidden.filter(pk=self.campaign.pk, hidden_until__gt=_DISCARDED)
            if not alive.update(hidden_until=ambient.now() + _LEASE):
                raise refusal("import-lapsed", "The import stood still for too long, and was given up. Try again.")
            yield


def _unreachable_slug() -> str:
    """No route takes a tilde."""
    return f"~{secrets.token_hex(16)}"


def discard(campaign_id: int) -> None:
    """Put a campaign out of everyone's reach, and free its slug and its storage. `clear` then deletes its rows."""
    with transaction.atomic():
        Campaign.with_hidden.filter(pk=campaign_id).update(hidden_until=_DISCARDED, slug=_unreachable_slug())
        for model in (models.Link, models.SeatRequest):
            model.objects.filter(seat__campaign=campaign_id).delete()
        for owned in (models.Link, models.Notice, models.Storage):
            owned.objects.filter(campaign=campaign_id).delete()
        models.Seat.objects.filter(campaign=campaign_id).update(user=None)


def clear(campaign_id: int, *, most_batches: int | None = None, spare_shipped: bool = True) -> None:
    """Delete a discarded campaign. With `most_batches`, the clock is left the rest of a large one.

    The rulebooks that only it used go too, but the shipped one is spared for the next founder.
    """
    spared = [Rulebook.digest_of(shipped_rules())] if spare_shipped else []
    for _ in islice(_deletions(campaign_id, spared), most_batches):
        pass


def clear_abandoned() -> None:
    lapsed = Campaign.with_hidden.filter(hidden_until__lt=ambient.now())
    for pk in list(lapsed.values_list("pk", flat=True)):
        with transaction.atomic():
            if not list(lapsed.filter(pk=pk).select_for_update(no_key=True)):
                continue
            discard(pk)
        clear(pk)


def _deletions(campaign_id: int, spared: list[str]) -> Iterator[None]:
    """Yields after each full batch."""
    turns = _Turns()
    for model, path in _LONG_TABLES:
        rows = model.objects.filter(**{path: campaign_id})
        for keys in _key_batches(rows):
            with turns.take():
                model.objects.filter(pk__in=keys).delete()
            if len(keys) == BATCH:
                yield
    with turns.take():
        _delete_with_rulebooks(campaign_id, spared)


def _key_batches(rows: QuerySet[Any]) -> Iterator[list[int]]:
    """Newest first, since a reversal refers to an older entry."""
    return batches(list(rows.order_by("-pk").values_list("pk", flat=True)), BATCH)


def _delete_with_rulebooks(campaign_id: int, spared: list[str]) -> None:
    digests = list(models.RulesVersion.objects.filter(campaign=campaign_id).values_list("rulebook", flat=True))
    Campaign.with_hidden.filter(pk=campaign_id).delete()
    for batch in batches(digests, BATCH):
        Rulebook.objects.filter(digest__in=batch, versions=None).exclude(pk__in=spared).only("pk").delete()
