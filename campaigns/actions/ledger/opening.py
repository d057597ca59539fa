"""The position with which a line opens, when it comes from paper or from an earlier season."""

from campaigns.access import Viewer
from campaigns.actions.ledger import posting
from campaigns.actions.ledger.repairs import mark_later_battles, repairing
from campaigns.actions.references import seat_ref
from campaigns.actions.transaction import Act, writing
from campaigns.models import LedgerEntry, Seat, Warlord
from campaigns.queries.ledger.events import opening_entry
from campaigns.rules.ledger import Cause, Opened, OpeningPosition
from campaigns.rules.refusal import refusal
from campaigns.text.events.ledger import OpeningCorrected, OpeningNote


def open_line(act: Act, warlord: Warlord, position: OpeningPosition, *, key: str = "") -> None:
    """Write the first entry in the ledger of a line, and give its saved founder the position's estate."""
    if LedgerEntry.objects.filter(seat=warlord.seat_id).exists():
        raise refusal("line-has-history", f"{warlord.name} has honor already. It is too late for a starting position.")
    posting.post(act, Opened(act.next_moment(), warlord.seat_id, position), note=OpeningNote.of(position), key=key)
    warlord.estate = position.estate
    warlord.save()


def correct_opening(
    *, by: Viewer, seat: Seat, position: OpeningPosition, reason: str, version: str, as_debt: bool = False
) -> None:
    """Replace an opening position, and replay what followed. `version` is the key of the entry that it replaces."""
    with writing(by, organizer=True) as act, repairing(act, reason, as_debt=as_debt):
        seat = act.seat(seat)
        old = opening_entry(seat)
        if not old or str(old.pk) != version:
            raise refusal("stale", "This position has been corrected since you opened the page, so nothing was done.")
        if position == old.opening:
            raise refusal("no-change", "That is the starting position already. Change a figure.")
        posting.reversal(act, old, reason).save()
        opened = Opened(old.moment, seat.pk, position)
        posting.post(act, opened, note=OpeningNote.of(position), round=old.round, correction=reason)
        mark_later_battles([seat.ledger.filter(cause=Cause.OPENING).earliest("pk")], reason)
        act.record(OpeningCorrected(by=act.actor, seat=seat_ref(seat), reason=reason))
