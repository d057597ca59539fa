"""Biographies, battle reports and news. No event quotes one, so a text that is removed is gone."""

from campaigns.text.events.base import EntryKind, HistoryEvent
from campaigns.text.events.references import ActorRef, SeatRef, WarlordRef
from campaigns.text.events.values import Matchup, Reason


def _post(battle: Matchup | None) -> str:
    return f"report of {battle}" if battle else "news"


class BiographyWritten(HistoryEvent, key="biography-written", kind=EntryKind.NEWS):
    by: ActorRef
    warlord: WarlordRef

    def sentence(self) -> str:
        return f"{self.by} wrote the life of {self.warlord}."


class BiographyRemoved(HistoryEvent, key="biography-removed", kind=EntryKind.RULING):
    by: ActorRef
    warlord: WarlordRef
    reason: Reason

    def sentence(self) -> str:
        return f"{self.by} removed the biography of {self.warlord}: {self.reason}"


class NewsPosted(HistoryEvent, key="news-posted", kind=EntryKind.NEWS, highlight=True):
    by: ActorRef

    def sentence(self) -> str:
        return f"{self.by} posted news."


class ReportWritten(HistoryEvent, key="report-written", kind=EntryKind.NEWS, highlight=True):
    by: ActorRef
    battle: Matchup

    def sentence(self) -> str:
        return f"{self.by} wrote a report of {self.battle}."


class PostWithdrawn(HistoryEvent, key="post-withdrawn", kind=EntryKind.NEWS):
    by: ActorRef
    battle: Matchup | None

    def sentence(self) -> str:
        return f"{self.by} withdrew their {_post(self.battle)}."


class PostRemoved(HistoryEvent, key="post-removed", kind=EntryKind.RULING):
    by: ActorRef
    author: SeatRef
    battle: Matchup | None
    reason: Reason

    def sentence(self) -> str:
        return f"{self.by} removed {self.author}’s {_post(self.battle)}: {self.reason}"
