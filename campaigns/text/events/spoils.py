"""Exchanging spoils, and naming a battle."""

from campaigns.text.events.base import EntryKind, HistoryEvent
from campaigns.text.events.references import ActorRef, BattleRef, SeatRef, WarlordRef
from campaigns.text.events.values import Phrase


class SpoilsExchanged(HistoryEvent, key="spoils-exchanged", kind=EntryKind.RESULT):
    warlord: WarlordRef
    returned: Phrase
    fief: Phrase

    def sentence(self) -> str:
        return f"{self.warlord} chose {self.fief} as spoils, in place of {self.returned}."


class ExchangeLapsed(HistoryEvent, key="exchange-lapsed", kind=EntryKind.RESULT):
    seat: SeatRef
    returned: Phrase
    fief: Phrase

    def sentence(self) -> str:
        return f"After a correction, {self.seat}’s choice of {self.fief} in place of {self.returned} has lapsed."


class BattleNamed(HistoryEvent, key="battle-named", kind=EntryKind.NEWS):
    by: ActorRef
    battle: BattleRef
    # Empty when a name is taken away.
    name: Phrase

    def sentence(self) -> str:
        if not self.name:
            return f"{self.by} took away the name that {self.battle} had been given."
        return f"{self.by} named {self.battle} “{self.name}”."
