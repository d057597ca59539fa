"""The position with which a line opens, when it comes from paper or from an earlier season."""

from campaigns.actions.ledger import posting
from campaigns.actions.transaction import Act
from campaigns.models import LedgerEntry, Warlord
from campaigns.rules.ledger import Opened, OpeningPosition
from campaigns.rules.refusal import refusal
from campaigns.text.events.ledger import OpeningNote


def open_line(act: Act, warlord: Warlord, position: OpeningPosition) -> None:
    """Write the first entry in the ledger of a line, and give its saved founder the position's estate."""
    if LedgerEntry.objects.filter(seat=warlord.seat_id).exists():
        raise refusal("line-has-history", f"{warlord.name} has honor on record already, so his line cannot open again.")
    posting.post(act, Opened(act.next_moment(), warlord.seat_id, position), note=OpeningNote.of(position))
    warlord.estate = position.estate
    warlord.save()
