"""What every correction shares: its preview, and replaying the ledger to post the difference."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import transaction

from campaigns.access import Viewer
from campaigns.actions.ledger import posting
from campaigns.actions.realm import holdings
from campaigns.actions.transaction import RESTAMPED, Act, lock, restamp
from campaigns.models import Battle, LedgerEntry, Participant, Seat
from campaigns.models.ledger import not_reversed
from campaigns.queries.ledger.consequences import Consequences, Snapshot
from campaigns.queries.ledger.entries import entries_since, replayed_entries
from campaigns.queries.ledger.events import history
from campaigns.rules import ledger
from campaigns.rules.ledger import Cause
from campaigns.rules.refusal import refusal
from campaigns.text.events.ledger import EarlierRecordCorrected, PurchaseUndone
from campaigns.text.events.references import FamilyRef

_BATCH = 200


def make_if(
    by: Viewer, correct: Callable[[], None], is_agreed: Callable[[Consequences], bool], *, agreed_at: str = ""
) -> Consequences | None:
    """Make a correction, and keep it if what it changed is agreed. Otherwise roll it back and return that.

    So a preview is the real correction, and cannot differ from it. `agreed_at` is the campaign's stamp when this
    same correction was previewed. While that stands, what it changes is as he saw it, and is not worked out again.
    """
    with transaction.atomic():
        campaign = lock(by.campaign.pk)
        if campaign.stamp == agreed_at:
            correct()
            return None
        before = Snapshot.of(campaign)
        correct()
        consequences = before.changes_since()
        if is_agreed(consequences):
            return None
        transaction.set_rollback(True)
    return consequences


@contextmanager
def repairing(act: Act, reason: str, *, as_debt: bool) -> Iterator[None]:
    """After the caller has changed the record, bring the ledger and the land into line with it.

    A purchase that can no longer be afforded is undone or, `as_debt`, left owing.
    """
    entries = replayed_entries(act.campaign)
    debts = {} if as_debt else ledger.debts(entry.posting for entry in not_reversed(entries))
    yield
    entries += entries_since(act.campaign, entries)
    standing = not_reversed(entries)
    after = history(act.campaign, standing)
    replayed = after.replay() if as_debt else ledger.replay_within_means(after.first_ranks, after.events, debts)
    for seat, book in replayed.of.items():
        if book.earned < 0:
            name = Seat.objects.get(pk=seat).name
            message = f"This would leave {name} with honor below zero. Give {name} {-book.earned} honor first."
            raise refusal("below-zero", message)
    undone = posting.reconcile(act, standing, after, replayed, reason)
    holdings.after_correction(act)
    mark_later_battles(undone, reason)
    for entry in undone:
        if entry.cause == Cause.PURCHASE:
            act.record(PurchaseUndone(seat=FamilyRef(entry.seat.number, entry.seat.name), purchase=entry.note))


def mark_later_battles(undone: list[LedgerEntry], reason: str) -> None:
    """Those that a line has fought since the first of its entries that was undone."""
    first_undone: dict[int, LedgerEntry] = {}
    for entry in undone:
        first_undone.setdefault(entry.seat_id, entry)
    if not first_undone:
        return
    earliest = min(entry.at for entry in first_undone.values())
    since = Participant.objects.filter(seat__in=first_undone, battle__revealed_at__gt=earliest)
    rows = since.values_list("battle", "seat", "battle__revealed_at")
    later = {battle for battle, seat, revealed_at in rows if revealed_at and revealed_at > first_undone[seat].at}
    battles = Battle.objects.in_bulk(later).values()
    for battle in battles:
        restamp(battle, EarlierRecordCorrected(reason=reason))
    Battle.objects.bulk_update(battles, RESTAMPED, batch_size=_BATCH)
