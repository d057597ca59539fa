"""Grants and corrections, and what the ledger's entries say that they are for."""

from dataclasses import asdict
from typing import Annotated, Self

from pydantic import Field, StrictInt

from campaigns.rules.ledger import Cause, OpeningPosition
from campaigns.rules.warlords.advancement import Estate
from campaigns.rules.words import uncapitalized
from campaigns.text.events.base import EntryKind, HistoryEvent
from campaigns.text.events.references import ActorRef, FamilyRef, SeatRef
from campaigns.text.events.results import BattleFought
from campaigns.text.events.values import Count, Honor, Matchup, Phrase, Reason

_Level = Annotated[StrictInt, Field(ge=0, le=1000)]

_CAUSES = {
    Cause.OPENING: "Starting position",
    Cause.BATTLE: "Deeds in battle",
    Cause.RANSOM_PAID: "Ransom paid",
    Cause.RANSOM_TAKEN: "Ransom taken",
    Cause.DEATH: "Death",
    Cause.BYE: "A bye",
    Cause.FORFEIT: "A win by forfeit",
}


class HonorAdjusted(HistoryEvent, key="honor-adjusted", kind=EntryKind.RULING):
    by: ActorRef
    seat: SeatRef
    honor: Honor
    reason: Reason
    # The change to his honor to spend, where that is not `honor` as well.
    purse: Honor | None = None

    def sentence(self) -> str:
        if self.purse is None:
            return f"{self.by} {self._change(self.honor, 'honor')}: {self.reason}"
        amounts = ((self.honor, "honor earned"), (self.purse, "honor to spend"))
        changes = [self._change(amount, noun) for amount, noun in amounts if amount]
        return f"{self.by} {' and '.join(changes)}: {self.reason}"

    def _change(self, amount: int, noun: str) -> str:
        return f"granted {self.seat} {amount} {noun}" if amount > 0 else f"took {-amount} {noun} from {self.seat}"


class OpeningCorrected(HistoryEvent, key="opening-corrected", kind=EntryKind.RULING):
    by: ActorRef
    seat: SeatRef
    reason: Reason

    def sentence(self) -> str:
        return f"{self.by} corrected the starting position of {self.seat}: {self.reason}"


class ResultAmended(BattleFought, key="result-amended", kind=EntryKind.RULING, highlight=True):
    by: ActorRef
    reason: Reason

    def sentence(self) -> str:
        return f"{self.by} corrected the result: {self.reason} Now: {self.result}"


class ResultVoided(HistoryEvent, key="result-voided", kind=EntryKind.RULING, highlight=True):
    by: ActorRef
    battle: Matchup
    reason: Reason

    def sentence(self) -> str:
        return f"{self.by} cancelled the result of {self.battle}: {self.reason}"


class PurchaseUndone(HistoryEvent, key="purchase-undone", kind=EntryKind.HONOR):
    seat: FamilyRef
    purchase: Phrase

    def sentence(self) -> str:
        return f"A purchase by {self.seat} was undone and refunded: {self.seat.pronouns.title(self.purchase)}."


class MarkedAmended(HistoryEvent, key="marked-amended"):
    by: ActorRef
    reason: Reason

    def sentence(self) -> str:
        return f"{self.by} corrected this result: {self.reason}"


class MarkedVoided(HistoryEvent, key="marked-voided"):
    by: ActorRef
    reason: Reason

    def sentence(self) -> str:
        return f"{self.by} cancelled this result: {self.reason}"


class EarlierRecordCorrected(HistoryEvent, key="earlier-record-corrected"):
    reason: Reason

    def sentence(self) -> str:
        return f"This battle stands as it was fought, but an earlier record has since been corrected: {self.reason}"


class LedgerNote(HistoryEvent):
    """What a ledger entry was for. It names no one, since the entry has its seat."""


class PurchaseNote(LedgerNote, key="purchase-note"):
    purchase: Phrase

    def sentence(self) -> str:
        return self.purchase


class GrantNote(LedgerNote, key="grant-note"):
    reason: Reason

    def sentence(self) -> str:
        return self.reason


class JoinedLateNote(LedgerNote, key="joined-late-note"):
    def sentence(self) -> str:
        return "Joined late"


class OpeningNote(LedgerNote, key="opening-note"):
    """All of an opening position but its honor, which is in the entry's own columns."""

    rank: Annotated[_Level, Field(ge=1)]
    esteem: _Level
    combat: _Level
    initiative: _Level
    personal_combat: _Level
    wins: Count
    draws: Count
    losses: Count
    battles: Count | None = None
    holds: Count | None = None

    @classmethod
    def of(cls, position: OpeningPosition) -> Self:
        return cls(
            **asdict(position.estate),
            wins=position.wins,
            draws=position.draws,
            losses=position.losses,
            battles=position.battles,
            holds=position.holds,
        )

    def position(self, earned: int, purse: int) -> OpeningPosition:
        estate = Estate(self.rank, self.esteem, self.combat, self.initiative, self.personal_combat)
        return OpeningPosition(estate, earned, purse, self.wins, self.draws, self.losses, self.battles, self.holds)

    def sentence(self) -> str:
        if not (self.wins or self.draws or self.losses):
            return _CAUSES[Cause.OPENING]
        return f"{_CAUSES[Cause.OPENING]}, with a record of {self.wins}–{self.draws}–{self.losses}"


def _grant_verb(earned: int, spend: int) -> str:
    if earned * spend < 0:
        return "Adjusted"
    return "Granted" if earned + spend > 0 else "Docked"


def entry_label(cause: Cause, note: str, *, earned: int, spend: int, is_reversal: bool) -> str:
    if cause == Cause.GRANT:
        return f"{_grant_verb(earned, spend)}: {note}"
    label = note or _CAUSES[cause]
    return f"Undone: {uncapitalized(label)}" if is_reversal else label
