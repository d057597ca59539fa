"""Battles that are set up, mended, shared on one phone, or settled unfought."""

from typing import Annotated, Any, Literal

from pydantic import PlainSerializer, PlainValidator, StrictBool, ValidationInfo

from campaigns.rules.words import listed
from campaigns.text.events.base import EntryKind, HistoryEvent, Values, load, type_of
from campaigns.text.events.references import ActorRef, Names, SeatRef, WarlordRef, named
from campaigns.text.events.values import (
    Count,
    Matchup,
    OneSide,
    Phrase,
    Reason,
    Several,
)


class BattleArranged(HistoryEvent, key="battle-arranged", kind=EntryKind.ROUND):
    attackers: OneSide[WarlordRef]
    defenders: OneSide[WarlordRef]
    steward: SeatRef | None

    def sentence(self) -> str:
        verb = "is" if len(self.attackers) == 1 else "are"
        house = f", a house warlord moved by {self.steward}" if self.steward else ""
        return f"{named(self.attackers)} {verb} to meet {named(self.defenders)}{house}."


class ChallengeMade(HistoryEvent, key="challenge-made", kind=EntryKind.ROUND):
    challengers: OneSide[WarlordRef]
    challenged: OneSide[WarlordRef]

    def sentence(self) -> str:
        challenger, *allies = self.challengers
        invitation = f", and asked {named(allies)} to stand with {challenger.them}" if allies else ""
        return f"{challenger} challenged {named(self.challenged)}{invitation}."


class ChallengeAccepted(HistoryEvent, key="challenge-accepted", kind=EntryKind.ROUND):
    by: ActorRef
    battle: Matchup

    def sentence(self) -> str:
        return f"{self.by} accepted the challenge: {self.battle}."


class ProxyDeclared(HistoryEvent, key="proxy-declared", kind=EntryKind.RULING):
    by: ActorRef
    seat: SeatRef

    def sentence(self) -> str:
        return f"{self.by} is acting for {self.seat}, who has not joined yet."


class Unfought(HistoryEvent):
    """A battle was called off or forfeited. Its page gives this sentence as the reason."""


class ChallengeDeclined(Unfought, key="challenge-declined", kind=EntryKind.ROUND):
    by: ActorRef
    battle: Matchup

    def sentence(self) -> str:
        return f"{self.by} declined the challenge: {self.battle}."


class ChallengeWithdrawn(Unfought, key="challenge-withdrawn", kind=EntryKind.ROUND):
    by: ActorRef
    battle: Matchup

    def sentence(self) -> str:
        return f"{self.by} withdrew the challenge: {self.battle}."


class ChallengeLapsed(Unfought, key="challenge-lapsed", kind=EntryKind.ROUND):
    battle: Matchup

    def sentence(self) -> str:
        return f"A challenge lapsed unanswered: {self.battle}."


class ChallengeReplaced(Unfought, key="challenge-replaced", kind=EntryKind.ROUND):
    battle: Matchup

    def sentence(self) -> str:
        return f"A challenge gave way to the same pairing: {self.battle}."


class PairingWithdrawn(Unfought, key="pairing-withdrawn", kind=EntryKind.RULING):
    by: ActorRef
    battle: Matchup

    def sentence(self) -> str:
        return f"{self.by} withdrew the pairing: {self.battle}."


class BattleCalledOff(Unfought, key="battle-called-off", kind=EntryKind.RULING):
    by: ActorRef
    battle: Matchup
    reason: Reason

    def sentence(self) -> str:
        return f"{self.by} called off {self.battle}: {self.reason}"


class CalledOffAtEnd(Unfought, key="called-off-at-end", kind=EntryKind.RULING):
    by: ActorRef
    battle: Matchup

    def sentence(self) -> str:
        return f"{self.by} called off {self.battle}, to end the campaign."


class CalledOffByLeaving(Unfought, key="called-off-by-leaving", kind=EntryKind.ROUND):
    battle: Matchup
    leaver: SeatRef

    def sentence(self) -> str:
        return f"{self.battle} is off, as {self.leaver} has left."


class ForfeitAwarded(Unfought, key="forfeit-awarded", kind=EntryKind.RULING, highlight=True):
    by: ActorRef
    winners: OneSide[WarlordRef]
    losers: OneSide[WarlordRef]
    reason: Reason

    def sentence(self) -> str:
        return f"{named(self.winners)} won by forfeit over {named(self.losers)}: {self.reason} Decided by {self.by}."


class ForfeitedByLeaving(Unfought, key="forfeited-by-leaving", kind=EntryKind.ROUND, highlight=True):
    winners: OneSide[WarlordRef]
    losers: OneSide[WarlordRef]
    leaver: SeatRef

    def sentence(self) -> str:
        return f"{named(self.winners)} won by forfeit over {named(self.losers)}: {self.leaver} has left."


class DroppedOut(HistoryEvent):
    """One warlord has left a battle that goes on. Its page shows this sentence."""

    warlord: WarlordRef
    seat: SeatRef


class DroppedByDeclining(DroppedOut, key="dropped-by-declining", kind=EntryKind.ROUND):
    by: ActorRef

    def sentence(self) -> str:
        return f"{self.by} declined the challenge, which stands without {self.warlord}."


class DroppedByLeaving(DroppedOut, key="dropped-by-leaving", kind=EntryKind.ROUND):
    def sentence(self) -> str:
        return f"{self.warlord} dropped out of the battle, as {self.seat} has left."


class DroppedByRuling(DroppedOut, key="dropped-by-ruling", kind=EntryKind.RULING):
    by: ActorRef
    reason: Reason

    def sentence(self) -> str:
        return f"{self.by} dropped {self.warlord} from the battle: {self.reason}"


class LevyMended(HistoryEvent, key="levy-mended", kind=EntryKind.RULING):
    by: ActorRef
    warlord: WarlordRef
    old_faces: Several[Phrase]
    new_faces: Several[Phrase]
    reason: Reason

    def sentence(self) -> str:
        change = f"from {listed(self.old_faces)} to {listed(self.new_faces)}"
        return f"{self.by} corrected the levy of {self.warlord} {change}: {self.reason}"


class TroopChange(Values):
    troop: Phrase
    old: Count
    new: Count


class ArmyMended(HistoryEvent, key="army-mended", kind=EntryKind.RULING):
    by: ActorRef
    warlord: WarlordRef
    changes: Several[TroopChange]
    reason: Reason

    def sentence(self) -> str:
        changes = ", ".join(f"{change.troop} from {change.old} to {change.new}" for change in self.changes)
        return f"{self.by} corrected the army of {self.warlord} ({changes or 'who is dismounted'}): {self.reason}"


class OrdersMadeFinal(HistoryEvent, key="orders-made-final", kind=EntryKind.ORDERS):
    warlord: WarlordRef

    def sentence(self) -> str:
        return f"{self.warlord} made {self.warlord.their} sealed orders final, to share {self.warlord.their} device."


Consent = Literal["pin", "unclaimed", "own-device"]
_CONSENTS: dict[Consent, str] = {
    "pin": "The PIN was given",
    "unclaimed": "No consent was asked, as the guest has not joined yet",
    "own-device": "Consent came from the guest’s own device",
}


class DevicePassed(HistoryEvent, key="device-passed", kind=EntryKind.ORDERS):
    host: SeatRef
    guest: SeatRef
    for_ambushes: StrictBool
    consent: Consent

    def sentence(self) -> str:
        purpose = "see to ambushes" if self.for_ambushes else "give orders"
        return f"{self.host} passed a device to {self.guest}, to {purpose}. {_CONSENTS[self.consent]}."


def _read_ruling(value: Any, info: ValidationInfo) -> HistoryEvent:
    if isinstance(value, HistoryEvent):
        return value
    if not type_of(value).kind:
        raise ValueError("this must be an event of the chronicle")
    assert isinstance(info.context, Names)
    return load(value, info.context)


class RuledInOwnBattle(HistoryEvent, key="ruled-in-own-battle"):
    ruling: Annotated[HistoryEvent, PlainValidator(_read_ruling), PlainSerializer(HistoryEvent.stored)]

    def sentence(self) -> str:
        return f"An organizer decided this in their own battle. {self.ruling.sentence()}"


class RecordStruck(Unfought, key="record-struck", kind=EntryKind.RESULT):
    by: ActorRef
    battle: Matchup

    def sentence(self) -> str:
        return f"{self.by} removed the record of {self.battle}, before it was confirmed."
