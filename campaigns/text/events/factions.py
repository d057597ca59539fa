"""Factions, and who fights for which. A faction goes by the name that it had at the time."""

from pydantic import StrictBool

from campaigns.rules.words import listed
from campaigns.text.events.base import EntryKind, HistoryEvent
from campaigns.text.events.references import ActorRef, SeatRef, named
from campaigns.text.events.values import Phrase, Several


class FactionsNamed(HistoryEvent, key="factions-named", kind=EntryKind.CAMPAIGN, highlight=True):
    by: ActorRef
    names: Several[Phrase]

    def sentence(self) -> str:
        what = "a new faction" if len(self.names) == 1 else "new factions"
        return f"{self.by} named {what}: {listed(self.names)}."


class FactionRenamed(HistoryEvent, key="faction-renamed", kind=EntryKind.CAMPAIGN):
    by: ActorRef
    old_name: Phrase
    new_name: Phrase

    def sentence(self) -> str:
        return f"{self.by} renamed the faction {self.old_name} to {self.new_name}."


class FactionRecoloured(HistoryEvent, key="faction-recoloured", kind=EntryKind.CAMPAIGN):
    by: ActorRef
    faction: Phrase
    colour: Phrase

    def sentence(self) -> str:
        return f"{self.by} changed the colour of {self.faction} to {self.colour}."


class FactionsDisbanded(HistoryEvent, key="factions-disbanded", kind=EntryKind.CAMPAIGN, highlight=True):
    by: ActorRef
    names: Several[Phrase]

    def sentence(self) -> str:
        return f"{self.by} disbanded {listed(self.names)}."


class FactionChoiceAllowed(HistoryEvent, key="faction-choice-allowed", kind=EntryKind.CAMPAIGN):
    by: ActorRef
    allowed: StrictBool

    def sentence(self) -> str:
        if self.allowed:
            return f"{self.by} let players choose their own faction."
        return f"{self.by} closed the choice of factions."


class FactionChosen(HistoryEvent, key="faction-chosen", kind=EntryKind.PEOPLE, highlight=True):
    seat: SeatRef
    # Empty if he had none.
    former: Phrase
    faction: Phrase

    def sentence(self) -> str:
        if self.former:
            return f"{self.seat} changed sides, from {self.former} to {self.faction}."
        return f"{self.seat} declared for {self.faction}."


class PlayersPlaced(HistoryEvent, key="players-placed", kind=EntryKind.RULING, highlight=True):
    by: ActorRef
    seats: Several[SeatRef]
    # Either may be empty, for no faction.
    former: Phrase
    faction: Phrase

    def sentence(self) -> str:
        players = named(self.seats)
        if not self.former:
            return f"{self.by} placed {players} with {self.faction}."
        if not self.faction:
            return f"{self.by} took {players} out of {self.former}."
        return f"{self.by} moved {players} from {self.former} to {self.faction}."
