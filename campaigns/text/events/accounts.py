"""Accounts."""

from campaigns.text.events.base import EntryKind, HistoryEvent
from campaigns.text.events.references import SeatRef


class AccountDeleted(HistoryEvent, key="account-deleted", kind=EntryKind.PEOPLE):
    seat: SeatRef

    def sentence(self) -> str:
        return f"{self.seat} deleted their account. Their place is open."
