"""What every correction shares: its preview, and replaying the ledger to post the difference."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import transaction

from campaigns.access import Viewer
from campaigns.actions.ledger import posting
from campaigns.actions.realm import holdings
from campaigns.actions.transaction import Act, lock, touch
from campaigns.models import Battle, LedgerEntry, Seat
from campaigns.queries.ledger.consequences import Consequences, Snapshot
from campaigns.queries.ledger.events import history
from campaigns.rules import ledger
from campaigns.rules.ledger import Cause
from campaigns.rules.refusal import refusal
from campaigns.text.events.ledger import (
    EarlierRecordCorrected,
    PurchaseUndone,
)
from campaigns.text.events.references import FamilyRef


def preview(by: Viewer, correct: Callable[[], None]) -> Consequences:
    """What a correction would change. It is really made, then rolled back, so the preview cannot differ from it."""
    with transaction.atomic():
        before = Snapshot.of(lock(by.campaign.pk))
        correct()
        consequences = before.compared_with(Snapshot.of(by.campaign))
        transaction.set_rollback(True)
    return consequences


def make_if(by: Viewer, correct: Callable[[], None], is_agreed: Callable[[Consequences], bool]) -> Consequences | None:
    """Make a correction if what it would change is agreed, or else return that. No write can come between the two."""
    with transaction.atomic():
        lock(by.campaign.pk)
        consequences = preview(by, correct)
        if not is_agreed(consequences):
            return consequences
        correct()
    return None


@contextmanager
def repairing(act: Act, reason: str, *, as_debt: bool) -> Iterator[None]:
    """After the caller has changed the record, bring the ledger and the land into line with it.

    A purchase that can no longer be afforded is undone or, `as_debt`, left owing.
    """
    debts = ledger.debts(history(act.campaign).replay())
    yield
    after = history(act.campaign)
    replayed = after.replay() if as_debt else ledger.replay_within_means(after.first_ranks, after.events, debts)
    for seat, book in replayed.of.items():
        if book.earned < 0:
            name = Seat.objects.get(pk=seat).name
            message = f"This would leave {name} with honor below zero. Give {name} {-book.earned} honor first."
            raise refusal("below-zero", message)
    undone = posting.reconcile(act, replayed, reason)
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
    for seat, entry in first_undone.items():
        for battle in Battle.objects.filter(participants__seat=seat, revealed_at__gt=entry.at):
            touch(battle, EarlierRecordCorrected(reason=reason))
