"""Levies, seals and reveals."""

from typing import Literal

from pydantic import StrictBool

from campaigns.rules.words import a, listed
from campaigns.text.events.base import EntryKind, HistoryEvent, Values
from campaigns.text.events.references import SeatRef, WarlordRef
from campaigns.text.events.values import BothSides, Phrase, Several

SealedBy = Literal["player", "proxy", "shared", "deadline", "house"]


class LevyTyped(HistoryEvent, key="levy-typed", kind=EntryKind.ORDERS):
    warlord: WarlordRef
    amount: Phrase
    faces: Several[Phrase]

    def sentence(self) -> str:
        return f"{self.warlord} raised {self.amount} at the table, with {listed(self.faces)}."


class LevyReseeded(HistoryEvent, key="levy-reseeded", kind=EntryKind.ORDERS):
    warlord: WarlordRef
    witness: SeatRef

    def sentence(self) -> str:
        return f"{self.witness} could have seen the levy that {self.warlord} kept, so it will be rolled afresh."


class OrdersSealed(HistoryEvent, key="orders-sealed", kind=EntryKind.ORDERS):
    warlord: WarlordRef
    again: StrictBool
    sealer: SealedBy

    def sentence(self) -> str:
        how = {
            "player": "",
            "proxy": f" (sealed for {self.warlord.them} by an organizer)",
            "shared": " (sealed on a shared device)",
            "deadline": " (by the deadline)",
            "house": " (chosen by the house)",
        }
        return f"{self.warlord} sealed {'new' if self.again else self.warlord.their} orders{how[self.sealer]}."


class StanceChosen(Values):
    warlord: WarlordRef
    stance: Phrase
    amount: Phrase


class SealsBroken(HistoryEvent, key="seals-broken", kind=EntryKind.ORDERS):
    choices: BothSides[StanceChosen]

    def sentence(self) -> str:
        choices = "; ".join(f"{each.warlord} chose {a(each.stance)} of {each.amount}" for each in self.choices)
        return f"The seals are broken. {choices}."


class MusteredBeforeCorrection(HistoryEvent, key="mustered-before-correction"):
    warlord: WarlordRef

    def sentence(self) -> str:
        return f"{self.warlord} rolled before a correction, and fights as {self.warlord.pronouns.they_were} then."
