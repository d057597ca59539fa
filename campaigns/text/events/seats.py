"""Players who come and go, and their names and offices."""

from typing import Annotated

from pydantic import AfterValidator, StrictBool

from campaigns.rules.words import counted
from campaigns.text.events.base import EntryKind, HistoryEvent
from campaigns.text.events.references import ActorRef, SeatRef, named
from campaigns.text.events.values import Count, Honor, Phrase, Several

_STATUSES = {
    "active": "is back in the campaign",
    "resting": "is resting",
    "retired": "has retired",
    "removed": "was removed from the campaign",
}


def _known_status(status: str) -> str:
    if status not in _STATUSES:
        raise ValueError("this is not a status that a seat can have")
    return status


class PlayersInvited(HistoryEvent, key="players-invited", kind=EntryKind.PEOPLE):
    by: ActorRef
    seats: Several[SeatRef]
    honor: Honor

    def sentence(self) -> str:
        grant = f", with {self.honor} honor to catch up" if self.honor else ""
        return f"{self.by} invited {named(self.seats)}{grant}."


class PaperCampaignBroughtIn(HistoryEvent, key="paper-campaign-brought-in", kind=EntryKind.CAMPAIGN, highlight=True):
    by: ActorRef
    warlords: Count
    # Those that were played on paper.
    rounds: Count

    def sentence(self) -> str:
        played = f", after {counted(self.rounds, 'round')}" if self.rounds else ""
        return f"{self.by} brought in {counted(self.warlords, 'warlord')} from a paper campaign{played}."


class BroughtFromPaper(HistoryEvent, key="brought-from-paper", kind=EntryKind.RULING):
    by: ActorRef
    seat: SeatRef
    honor: Honor

    def sentence(self) -> str:
        return f"{self.by} entered the starting position of {self.seat}, with {self.honor} honor earned."


class JoiningOpened(HistoryEvent, key="joining-opened", kind=EntryKind.PEOPLE):
    by: ActorRef

    def sentence(self) -> str:
        return f"{self.by} opened the campaign to anyone with its join link."


class JoiningClosed(HistoryEvent, key="joining-closed", kind=EntryKind.PEOPLE):
    by: ActorRef

    def sentence(self) -> str:
        return f"{self.by} closed the join link."


class SeatTaken(HistoryEvent, key="seat-taken", kind=EntryKind.PEOPLE):
    seat: SeatRef

    def sentence(self) -> str:
        return f"{self.seat} accepted the invitation."


class PlayerJoined(HistoryEvent, key="player-joined", kind=EntryKind.PEOPLE):
    seat: SeatRef

    def sentence(self) -> str:
        return f"{self.seat} joined."


class SeatRenamed(HistoryEvent, key="seat-renamed", kind=EntryKind.PEOPLE):
    seat: SeatRef
    old_name: Phrase
    new_name: Phrase

    def sentence(self) -> str:
        return f"{self.old_name} is now called {self.new_name}."


class OrganizerAppointed(HistoryEvent, key="organizer-appointed", kind=EntryKind.PEOPLE):
    by: ActorRef
    seat: SeatRef

    def sentence(self) -> str:
        return f"{self.by} made {self.seat} an organizer."


class OrganizerRelieved(HistoryEvent, key="organizer-relieved", kind=EntryKind.PEOPLE):
    by: ActorRef
    seat: SeatRef

    def sentence(self) -> str:
        return f"{self.by} relieved {self.seat} of organizing."


class StatusChanged(HistoryEvent, key="status-changed", kind=EntryKind.PEOPLE):
    seat: SeatRef
    status: Annotated[str, AfterValidator(_known_status)]
    entered_by: ActorRef | None

    def sentence(self) -> str:
        on_whose_word = f", on the word of {self.entered_by}" if self.entered_by else ""
        return f"{self.seat} {_STATUSES[self.status]}{on_whose_word}."


class SeatReissued(HistoryEvent, key="seat-reissued", kind=EntryKind.PEOPLE):
    by: ActorRef
    seat: SeatRef
    was_organizer: StrictBool

    def sentence(self) -> str:
        office = " The new player is not an organizer." if self.was_organizer else ""
        return f"{self.by} opened the place of {self.seat} to a new player.{office}"


class PlayerLetBack(HistoryEvent, key="player-let-back", kind=EntryKind.PEOPLE):
    by: ActorRef
    seat: SeatRef
    was_organizer: StrictBool
    is_organizer: StrictBool

    def sentence(self) -> str:
        office = ""
        if self.was_organizer:
            office = ", as an organizer" if self.is_organizer else ", no longer as an organizer"
        return f"{self.by} let {self.seat} back in{office}. Only the browser that asked is now signed in."


class SeatDeleted(HistoryEvent, key="seat-deleted", kind=EntryKind.PEOPLE):
    by: ActorRef
    # Empty if no one had claimed it.
    name: Phrase

    def sentence(self) -> str:
        which = f"{self.name}," if self.name else "a player"
        return f"{self.by} deleted {which} who had not played."


class OpponentSeatTouched(HistoryEvent):
    """An organizer did something to the seat of a player in his own battle. It is entered for each such battle."""

    by: ActorRef
    seat: SeatRef
    is_ally: StrictBool = False

    @property
    def relation(self) -> str:
        return f"their {'ally' if self.is_ally else 'opponent'}"


class OpponentLinkMade(OpponentSeatTouched, key="opponent-link-made", kind=EntryKind.RULING):
    def sentence(self) -> str:
        return f"{self.by} made a link that signs in as {self.seat}."


class OpponentLetBack(OpponentSeatTouched, key="opponent-let-back", kind=EntryKind.RULING):
    def sentence(self) -> str:
        return f"{self.by} let {self.relation}, {self.seat}, back in."


class OpponentRemoved(OpponentSeatTouched, key="opponent-removed", kind=EntryKind.RULING):
    def sentence(self) -> str:
        return f"{self.by} removed {self.relation}, {self.seat}."


class OpponentReissued(OpponentSeatTouched, key="opponent-reissued", kind=EntryKind.RULING):
    def sentence(self) -> str:
        return f"{self.by} opened the place of {self.relation}, {self.seat}, to a new player."
