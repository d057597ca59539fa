"""The map: drawing it, and what an organizer does to its fiefs."""

from pydantic import StrictBool

from campaigns.text.events.base import EntryKind, HistoryEvent
from campaigns.text.events.references import ActorRef, SeatRef
from campaigns.text.events.values import Count, Phrase, Reason


class MapSwitched(HistoryEvent, key="map-switched", kind=EntryKind.CAMPAIGN):
    by: ActorRef
    on: StrictBool

    def sentence(self) -> str:
        return f"{self.by} turned the map {'on' if self.on else 'off'}."


class RealmDrawn(HistoryEvent, key="realm-drawn", kind=EntryKind.CAMPAIGN):
    # None when the site drew it, as the first battle was set up.
    by: ActorRef | None
    seed: Count
    fiefs: Count
    again: StrictBool

    def sentence(self) -> str:
        realm = f"{'a new' if self.again else 'a'} realm of {self.fiefs} fiefs"
        return f"{self.by or 'The site'} drew {realm}, as map number {self.seed}."


class FiefRenamed(HistoryEvent, key="fief-renamed", kind=EntryKind.CAMPAIGN):
    by: ActorRef
    old: Phrase
    new: Phrase

    def sentence(self) -> str:
        return f"{self.by} renamed the fief of {self.old} to {self.new}."


class FiefGranted(HistoryEvent, key="fief-granted", kind=EntryKind.RULING):
    by: ActorRef
    fief: Phrase
    # The moment of its `LandEvent`.
    moment: Count
    holder: SeatRef | None
    former_holder: SeatRef | None
    as_castle: StrictBool
    reason: Reason

    def sentence(self) -> str:
        taken = f", taking it from {self.former_holder}" if self.former_holder else ""
        if not self.holder:
            return f"{self.by} left {self.fief} unheld{taken}: {self.reason}"
        if self.as_castle:
            return f"{self.by} moved the castle of {self.holder} to {self.fief}{taken}: {self.reason}"
        return f"{self.by} granted {self.fief} to {self.holder}{taken}: {self.reason}"
