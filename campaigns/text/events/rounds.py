"""Rounds and byes."""

from pydantic import StrictBool

from campaigns.text.events.base import EntryKind, HistoryEvent
from campaigns.text.events.references import ActorRef, WarlordRef
from campaigns.text.events.values import Count, Honor


class RoundOpened(HistoryEvent, key="round-opened", kind=EntryKind.ROUND):
    by: ActorRef
    round: Count

    def sentence(self) -> str:
        return f"{self.by} opened round {self.round}."


class PairingsWithdrawn(HistoryEvent, key="pairings-withdrawn", kind=EntryKind.RULING):
    by: ActorRef
    round: Count

    def sentence(self) -> str:
        return f"{self.by} withdrew the pairings of round {self.round}."


class RoundClosed(HistoryEvent, key="round-closed", kind=EntryKind.ROUND):
    round: Count

    def sentence(self) -> str:
        return f"Round {self.round} closed."


class ByeGiven(HistoryEvent, key="bye-given", kind=EntryKind.ROUND):
    warlord: WarlordRef
    round: Count

    def sentence(self) -> str:
        return f"{self.warlord} has a bye in round {self.round}."


class ByeReplaced(HistoryEvent, key="bye-replaced", kind=EntryKind.ROUND):
    warlord: WarlordRef

    def sentence(self) -> str:
        return f"{self.warlord} has a battle in place of {self.warlord.their} bye."


class MedianPaid(HistoryEvent, key="median-paid", kind=EntryKind.HONOR):
    warlord: WarlordRef
    honor: Honor
    round: Count
    for_bye: StrictBool

    def sentence(self) -> str:
        cause = f"{self.warlord.their} {'bye' if self.for_bye else 'win by forfeit'}"
        return f"{self.warlord} earned {self.honor} honor, the middle score of round {self.round}, for {cause}."
