"""A warlord's printed record: his battles, and where his line's honor came from."""

from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Sum

from campaigns.models import LedgerEntry, Participant, Warlord
from campaigns.models.battles import DECIDED, Status
from campaigns.queries.battles.fights import Fight, fights
from campaigns.rules.ledger import Cause
from campaigns.rules.results.report import Fate
from campaigns.rules.words import listed


@dataclass(frozen=True)
class PrintedBattle:
    fight: Fight
    participant: Participant

    @property
    def is_forfeit(self) -> bool:
        return self.fight.battle.status == Status.FORFEIT

    @property
    def allies(self) -> str:
        return listed(ally.warlord.name for ally in self.participant.allies)

    @property
    def stance(self) -> str:
        return "" if self.is_forfeit else self.fight.rules.stance(self.participant.stance).name

    @property
    def result(self) -> str:
        outcome = self.participant.outcome.capitalize()
        if self.is_forfeit:
            return f"{outcome} by forfeit"
        if self.participant.fate != Fate.FIELD:
            return f"{outcome}, {self.participant.fate}"
        return outcome


def printed_battles(warlord: Warlord) -> list[PrintedBattle]:
    found = fights(warlord.campaign, participants__warlord=warlord.pk, status__in=DECIDED)
    return [PrintedBattle(fight, fight.of_seat(warlord.seat_id)) for fight in found]


class HonorFromCause(NamedTuple):
    cause: str
    earned: int
    spend: int


def honor_by_cause(warlord: Warlord) -> list[HonorFromCause]:
    """His whole line's honor earned and honor to spend, by where it came from. Corrections are counted in."""
    entries = LedgerEntry.objects.filter(seat=warlord.seat_id).values_list("cause")
    by_cause = {
        cause: HonorFromCause(cause.replace("-", " "), earned, spend)
        for cause, earned, spend in entries.annotate(Sum("earned"), Sum("spend"))
        if earned or spend
    }
    return [by_cause[cause] for cause in Cause if cause in by_cause]
