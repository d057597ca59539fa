"""Photos. No event quotes a caption."""

from campaigns.text.events.base import EntryKind, HistoryEvent
from campaigns.text.events.references import ActorRef, SeatRef
from campaigns.text.events.values import Reason


class PhotoRemoved(HistoryEvent, key="photo-removed", kind=EntryKind.RULING):
    by: ActorRef
    author: SeatRef
    reason: Reason

    def sentence(self) -> str:
        return f"{self.by} removed one of {self.author}’s photos: {self.reason}"
