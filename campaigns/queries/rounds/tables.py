"""The table at which each of a round's battles is played."""

from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter

from campaigns.models import Battle, Campaign, Participant, Round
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
    """In one query."""
    fights = round_fights(campaign, round_number)
    numbers = table_numbers(fights[0].battle.round, [fight.battle for fight in fights]) if fights else {}
    return [BattleTable(numbers.get(fight.battle.number), fight) for fight in fights]


def table_numbers(round_: Round, battles: Iterable[Battle]) -> dict[int, int]:
    """By battle number. They run from 1, in the order in which the battles were set up.

    A battle that is called off after the pairings are published leaves a gap, so a printed sheet stays true.
    """
    seated = sorted((battle for battle in battles if _was_given_table(round_, battle)), key=attrgetter("number"))
    return {battle.number: table for table, battle in enumerate(seated, 1) if battle.status != Status.CALLED_OFF}


def _was_given_table(round_: Round, battle: Battle) -> bool:
    if battle.status == Status.CALLED_OFF and battle.settled_at and battle.settled_at <= round_.opened_at:
        return False
    return not (battle.is_recorded and battle.is_outside_draw)
