"""A campaign's own table rulings."""

from campaigns.text.events.base import EntryKind, HistoryEvent
from campaigns.text.events.references import ActorRef
from campaigns.text.events.values import Phrase


class TableRulingAdded(HistoryEvent, key="table-ruling-added", kind=EntryKind.RULING):
    by: ActorRef
    title: Phrase

    def sentence(self) -> str:
        return f"{self.by} added the table ruling “{self.title}”."


class TableRulingChanged(HistoryEvent, key="table-ruling-changed", kind=EntryKind.RULING):
    by: ActorRef
    old_title: Phrase
    new_title: Phrase

    def sentence(self) -> str:
        renamed = "" if self.new_title == self.old_title else f", now called “{self.new_title}”"
        return f"{self.by} changed the table ruling “{self.old_title}”{renamed}."


class TableRulingRemoved(HistoryEvent, key="table-ruling-removed", kind=EntryKind.RULING):
    by: ActorRef
    title: Phrase

    def sentence(self) -> str:
        return f"{self.by} removed the table ruling “{self.title}”."
