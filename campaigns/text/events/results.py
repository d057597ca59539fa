"""Results that are reported and confirmed, and the ransoms and losses that follow."""

from pydantic import StrictBool

from campaigns.rules.results.report import Fate
from campaigns.text.events.base import CAPTURE_WORDS, DEATH_WORDS, EntryKind, HistoryEvent, Values
from campaigns.text.events.references import ActorRef, BattleRef, SeatRef, WarlordRef, named
from campaigns.text.events.values import BothSides, Honor, Matchup, OneSide, Phrase, Reason, SideIndex

FATE_WORDS = {Fate.CAPTURED: CAPTURE_WORDS, Fate.KILLED: DEATH_WORDS}


class Earnings(Values):
    warlord: WarlordRef
    side: SideIndex
    fate: Fate
    honor: Honor
    held: StrictBool

    def __str__(self) -> str:
        halved = "" if self.held else ", halved for not holding"
        return f"{self.warlord} earned {self.honor} honor{halved}"


class ResultInBrief(Values):
    # The winning side, or None for a draw.
    winner: SideIndex | None
    earnings: BothSides[Earnings]

    def __str__(self) -> str:
        winners = [each.warlord for each in self.earnings if each.side == self.winner]
        others = [each.warlord for each in self.earnings if each.side != self.winner]
        outcome = f"{named(winners)} defeated {named(others)}" if winners else f"{named(others)} fought to a draw"
        return f"{outcome}. {'; '.join(map(str, self.earnings))}."

    def search_words(self) -> frozenset[str]:
        return frozenset(word for each in self.earnings for word in FATE_WORDS.get(each.fate, ()))


class ResultReported(HistoryEvent, key="result-reported", kind=EntryKind.RESULT):
    by: ActorRef
    battle: Matchup

    def sentence(self) -> str:
        return f"{self.by} reported {self.battle}."


class GameRecorded(HistoryEvent, key="game-recorded", kind=EntryKind.RESULT):
    by: ActorRef
    battle: Matchup

    def sentence(self) -> str:
        return f"{self.by} recorded {self.battle}, which was played without the site."


class GameRedated(HistoryEvent, key="game-redated", kind=EntryKind.RESULT):
    by: ActorRef
    battle: BattleRef
    # In words, as `3 January 2027`.
    day: Phrase

    def sentence(self) -> str:
        return f"{self.by} corrected the date of {self.battle} to {self.day}."


class ResultDisputed(HistoryEvent, key="result-disputed", kind=EntryKind.RESULT):
    by: ActorRef
    battle: Matchup

    def sentence(self) -> str:
        return f"{self.by} sent back changes to the report of {self.battle}."


class ResultAssented(HistoryEvent, key="result-assented", kind=EntryKind.RESULT):
    by: ActorRef
    battle: Matchup

    def sentence(self) -> str:
        return f"{self.by} confirmed the report of {self.battle}, which still needs another player’s word."


class DisputeReferred(HistoryEvent, key="dispute-referred", kind=EntryKind.RESULT):
    by: ActorRef
    battle: Matchup

    def sentence(self) -> str:
        return f"{self.by} left the dispute over {self.battle} to the organizer."


class ResultRuled(HistoryEvent, key="result-ruled", kind=EntryKind.RULING):
    by: ActorRef
    battle: Matchup
    reason: Reason

    def sentence(self) -> str:
        return f"{self.by} decided the result of {self.battle}: {self.reason}"


class ConfirmedForAbsent(HistoryEvent, key="confirmed-for-absent", kind=EntryKind.RULING):
    by: ActorRef
    absent: OneSide[SeatRef]

    def sentence(self) -> str:
        return f"{self.by}, as organizer, confirmed the report for {named(self.absent)}."


class BattleFought(HistoryEvent, key="battle-fought", kind=EntryKind.RESULT, highlight=True):
    result: ResultInBrief

    def sentence(self) -> str:
        return str(self.result)

    def search_words(self) -> frozenset[str]:
        return self.result.search_words()


class ResultConfirmed(BattleFought, key="result-confirmed", kind=EntryKind.RESULT, highlight=True):
    by: ActorRef

    def sentence(self) -> str:
        return f"{self.result} Confirmed by {self.by}."


class ResultsMatched(BattleFought, key="results-matched", kind=EntryKind.RESULT, highlight=True):
    by: ActorRef

    def sentence(self) -> str:
        return f"{self.result} Confirmed by {self.by}, who reported the same."


class ConfirmedByPin(BattleFought, key="confirmed-by-pin", kind=EntryKind.RESULT, highlight=True):
    host: SeatRef
    guest: SeatRef

    def sentence(self) -> str:
        return f"{self.result} Confirmed by {self.guest}, with their PIN, on the device of {self.host}."


class ConfirmedByDeadline(BattleFought, key="confirmed-by-deadline", kind=EntryKind.RESULT, highlight=True):
    def sentence(self) -> str:
        return f"{self.result} The report went unanswered, and was confirmed by its deadline."


class RansomPaid(HistoryEvent, key="ransom-paid", kind=EntryKind.HONOR, highlight=True):
    captive: WarlordRef
    captor: WarlordRef
    ransom: Honor

    def sentence(self) -> str:
        return f"{self.captive} paid {self.captor} a ransom of {self.ransom}."

    def search_words(self) -> frozenset[str]:
        return CAPTURE_WORDS


class HonorLostByDeath(HistoryEvent, key="honor-lost-by-death", kind=EntryKind.HONOR):
    warlord: WarlordRef
    honor: Honor

    def sentence(self) -> str:
        return f"The death of {self.warlord} cost {self.warlord.their} family {self.honor} honor."

    def search_words(self) -> frozenset[str]:
        return DEATH_WORDS
