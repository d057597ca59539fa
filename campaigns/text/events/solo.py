"""A solo player's rivals, and the winning of the realm."""

from campaigns.text.events.base import EntryKind, HistoryEvent
from campaigns.text.events.references import ActorRef, SeatRef, WarlordRef, named
from campaigns.text.events.values import Count, Matchup, Several


class RivalsRose(HistoryEvent, key="rivals-rose", kind=EntryKind.PEOPLE, highlight=True):
    rivals: Several[WarlordRef]

    def sentence(self) -> str:
        return f"{named(self.rivals)} laid claim to the realm."


class FoughtOffTable(HistoryEvent, key="fought-off-table", kind=EntryKind.RESULT):
    battle: Matchup

    def sentence(self) -> str:
        return f"{self.battle} was fought off the table, and the site drew its result by chance."


class RealmWon(HistoryEvent, key="realm-won", kind=EntryKind.CAMPAIGN, highlight=True):
    warlord: WarlordRef
    held: Count
    fiefs: Count

    def sentence(self) -> str:
        return f"{self.warlord} won the realm, holding {self.held} of its {self.fiefs} fiefs."


class PlayedOn(HistoryEvent, key="played-on", kind=EntryKind.CAMPAIGN):
    by: ActorRef
    # Whose half of the realm no longer ends the campaign.
    conqueror: SeatRef

    def sentence(self) -> str:
        return f"{self.by} chose to play on, though the realm had been won."
