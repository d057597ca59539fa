"""What every correction shares: its preview, and replaying the ledger to post the difference."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import transaction

from campaigns.access import Viewer
from campaigns.actions.ledger import posting
from campaigns.actions.realm import holdings
from campaigns.actions.transaction import Act, lock, restamp
from campaigns.models import Battle, LedgerEntry, Participant, Seat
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

_BATCH = 200


def make_if(by: Viewer, correct: Callable[[], None], is_agreed: Callable[[Consequences], bool]) -> Consequences | None:
    """Make a correction, and keep it if what it changed is agreed. Otherwise roll it back and return that.

    So a preview is the real correction, and cannot differ from it.
    """
    with transaction.atomic():
        before = Snapshot.of(lock(by.campaign.pk))
        correct()
        consequences = before.compared_with(Snapshot.of(by.campaign))
        if is_agreed(consequences):
            return None
        transaction.set_rollback(True)
    return consequences


@contextmanager
def repairing(act: Act, reason: str, *, as_debt: bool) -> Iterator[None]:
    """After the caller has changed the record, bring the ledger and the land into line with it.

    A purchase that can no longer be afforded is undone or, `as_debt`, left owing.
    """
    debts = {} if as_debt else ledger.debts(history(act.campaign).replay())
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
    if not first_undone:
        return
    earliest = min(entry.at for entry in first_undone.values())
    since = Participant.objects.filter(seat__in=first_undone, battle__revealed_at__gt=earliest)
    rows = since.values_list("battle", "seat", "battle__revealed_at")
    later = {battle for battle, seat, revealed_at in rows if revealed_at and revealed_at > first_undone[seat].at}
    battles = list(Battle.objects.filter(pk__in=later)) if later else []
    for battle in battles:
        restamp(battle, EarlierRecordCorrected(reason=reason))
    Battle.objects.bulk_update(battles, ["mark_events", "stamp", "wake_at"], batch_size=_BATCH)
