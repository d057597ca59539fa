"""Ambushes that are placed and sprung."""

from pydantic import StrictBool

from campaigns.text.events.base import EntryKind, HistoryEvent
from campaigns.text.events.references import WarlordRef
from campaigns.text.events.values import Count, Phrase


class AmbushPlaced(HistoryEvent, key="ambush-placed", kind=EntryKind.ORDERS):
    warlord: WarlordRef
    ambush: Count
    again: StrictBool

    def sentence(self) -> str:
        return f"{self.warlord} sealed {'a new' if self.again else 'the'} place for ambush {self.ambush}."


class AmbushSprung(HistoryEvent, key="ambush-sprung", kind=EntryKind.ORDERS):
    warlord: WarlordRef
    # An import leaves the troops of a hidden ambush unknown.
    troop: Phrase | None
    stands: Count

    def sentence(self) -> str:
        troops = f" of {self.stands} {self.troop}" if self.troop else ""
        return f"{self.warlord} sprang an ambush{troops}."


class AmbushCounted(HistoryEvent, key="ambush-counted", kind=EntryKind.ORDERS):
    warlord: WarlordRef
    ambush: Count

    def sentence(self) -> str:
        claim = f"the result claims it for {self.warlord.them}"
        return f"Ambush {self.ambush} of {self.warlord} counts as sprung, as {claim}."
