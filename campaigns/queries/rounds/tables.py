"""The table at which each of a round's battles is played."""

from dataclasses import dataclass

from campaigns.models import Battle, Campaign, Participant
from campaigns.models.battles import Status
from campaigns.queries.battles.fights import Fight, round_fights
from campaigns.rules.results.report import SIDES


@dataclass(frozen=True)
class BattleTable:
    # A battle that was called off has none, nor has a recorded game that was outside the draw.
    number: int | None
    fight: Fight

    @property
    def sides(self) -> list[list[Participant]]:
        return [self.fight.on_side(side) for side in SIDES]


def round_tables(campaign: Campaign, round_number: int) -> list[BattleTable]:
    """From 1, in the order in which they were set up, and in one query.

    A battle that is called off after the pairings are published leaves a gap, so a printed sheet stays true.
    """
    fights = round_fights(campaign, round_number)
    battles = [fight.battle for fight in fights if not (fight.battle.is_recorded and fight.battle.is_outside_draw)]
    seated = sorted(battle.number for battle in battles if not _was_off_before_publishing(battle))
    numbers = {battle: table for table, battle in enumerate(seated, 1)}
    return [
        BattleTable(None if fight.battle.status == Status.CALLED_OFF else numbers.get(fight.battle.number), fight)
        for fight in fights
    ]


def _was_off_before_publishing(battle: Battle) -> bool:
    if battle.status != Status.CALLED_OFF or not battle.settled_at:
        return False
    return battle.settled_at <= battle.round.opened_at
