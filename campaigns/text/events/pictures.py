"""A map of one's own."""

from pydantic import StrictBool

from campaigns.rules.words import counted
from campaigns.text.events.base import EntryKind, HistoryEvent
from campaigns.text.events.references import ActorRef
from campaigns.text.events.values import Count, Phrase


class OwnMapUsed(HistoryEvent, key="own-map-used", kind=EntryKind.CAMPAIGN):
    by: ActorRef
    fiefs: Count
    # Whether battles had been fought over the map that it replaced.
    late: StrictBool

    def sentence(self) -> str:
        afresh = " The land won on the old map was worked out afresh on this one." if self.late else ""
        return f"{self.by} put up the club’s own map, with {counted(self.fiefs, 'fief')}.{afresh}"


class FiefAdded(HistoryEvent, key="fief-added", kind=EntryKind.CAMPAIGN):
    by: ActorRef
    fief: Phrase

    def sentence(self) -> str:
        return f"{self.by} added the fief of {self.fief} to the map."
