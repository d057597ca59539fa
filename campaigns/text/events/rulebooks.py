"""New versions of the rules."""

from campaigns.text.events.base import EntryKind, HistoryEvent
from campaigns.text.events.references import ActorRef
from campaigns.text.events.values import Count, Phrase, Reason, Several


class RulesRevised(HistoryEvent, key="rules-revised", kind=EntryKind.RULES):
    by: ActorRef
    version: Count
    # The first few changes, and how many others there were.
    changes: Several[Phrase]
    more: Count
    reason: Reason

    def sentence(self) -> str:
        changes = list(self.changes)
        if self.more:
            changes.append(f"and {self.more} more")
        reason = f" Their reason: {self.reason}" if self.reason else ""
        return f"{self.by} made version {self.version} of the rules. {'; '.join(changes)}.{reason}"
