"""A new season, as its own chronicle tells of it and as the last one's does.

Neither sentence names anything of the other season, which its reader may not be allowed to see.
"""

from typing import Annotated

from pydantic import Field, StrictBool

from campaigns.rules.seasons import CarryOver
from campaigns.text.events.base import EntryKind, HistoryEvent, Values
from campaigns.text.events.references import ActorRef
from campaigns.text.events.values import ArmsCode, Count, Honor, Phrase, Several

LONGEST_ROLL = 100

_WARLORDS = {
    "keep": "The warlords kept what they had.",
    "drop-rank": "Each warlord above the starting rank dropped one.",
    "heirs": "The warlords handed over to their heirs.",
    "afresh": "The warlords started afresh.",
}


class Champion(Values):
    """He belongs to another campaign, so these are copies and not references."""

    name: Phrase
    arms: ArmsCode
    player: Phrase
    honor: Honor


class PastSeason(Values):
    """A line of the roll of champions, as it stood when the following season began."""

    number: Count
    champions: Several[Champion]
    public: StrictBool
    # Seats keep their numbers from season to season, so any seat up to this one was a member.
    last_seat: Count


class SeasonBegun(HistoryEvent, key="season-begun", kind=EntryKind.CAMPAIGN, highlight=True):
    """The first entry of a later season's chronicle. It holds the roll, which is thereby exported."""

    by: ActorRef
    name: Phrase
    number: Count
    carry_over: CarryOver
    roll: Annotated[list[PastSeason], Field(max_length=LONGEST_ROLL, fail_fast=True)]

    def sentence(self) -> str:
        return f"{self.by} began a new season: {self.name}. {_WARLORDS[self.carry_over]}"


class NextSeasonBegun(HistoryEvent, key="next-season-begun", kind=EntryKind.CAMPAIGN):
    by: ActorRef

    def sentence(self) -> str:
        return f"{self.by} began the next season."
