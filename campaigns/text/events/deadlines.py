"""Deadlines that are set, put off and missed."""

from campaigns.rules.deadlines import OverdueCause
from campaigns.rules.words import counted
from campaigns.text.events.base import EntryKind, HistoryEvent
from campaigns.text.events.references import ActorRef
from campaigns.text.events.values import Count, Matchup, Phrase

_OVERDUE: dict[OverdueCause, str] = {
    "unaccepted": "was not accepted by its deadline",
    "unplayed": "was not played by its deadline",
    "found-late": "has a deadline that the site found too late to apply",
    "unsealable": "could not be sealed at its deadline",
    "still-unsealable": "could still not be sealed",
}


class DeadlinesChanged(HistoryEvent, key="deadlines-changed", kind=EntryKind.RULING):
    by: ActorRef
    battle: Matchup
    next_due: Phrase | None

    def sentence(self) -> str:
        nearest = f"The next is {self.next_due}." if self.next_due else "None is running."
        return f"{self.by} changed the deadlines of {self.battle}. {nearest}"


class BattlePostponed(HistoryEvent, key="battle-postponed", kind=EntryKind.RULING):
    by: ActorRef
    battle: Matchup
    days: Count

    def sentence(self) -> str:
        return f"{self.by} put off {self.battle} by {counted(self.days, 'day')}."


class BattleOverdue(HistoryEvent, key="battle-overdue", kind=EntryKind.ROUND):
    battle: Matchup
    cause: OverdueCause

    def sentence(self) -> str:
        return f"{self.battle} {_OVERDUE[self.cause]}, and goes to the organizer."


class DeadlineResumed(HistoryEvent, key="deadline-resumed", kind=EntryKind.RULING):
    by: ActorRef
    battle: Matchup

    def sentence(self) -> str:
        return f"{self.by} let the deadline of {self.battle} run on."


class DeadlineApplied(HistoryEvent, key="deadline-applied", kind=EntryKind.RULING):
    by: ActorRef
    battle: Matchup

    def sentence(self) -> str:
        return f"{self.by} applied the deadline of {self.battle}."
