"""A round's printed pairings."""

from dataclasses import dataclass

from campaigns.models import Campaign, Participant
from campaigns.models.battles import Status
from campaigns.queries.rounds.tables import BattleTable, round_tables


@dataclass(frozen=True)
class PrintedPairing:
    # A battle that was called off has none.
    table: int | None
    battle_number: int
    # The participants on each side.
    sides: list[list[Participant]]
    # Such as "Win – loss" or "Called off". It is empty if the result is still to be written in.
    result: str
    # Such as "honor 6 – 2" or "by forfeit".
    detail: str


def printed_pairings(campaign: Campaign, round_number: int) -> list[PrintedPairing]:
    return [_pairing(table) for table in round_tables(campaign, round_number)]


def _pairing(table: BattleTable) -> PrintedPairing:
    battle = table.fight.battle
    sides = table.sides
    # Allies share an outcome, so any one of them gives his side's.
    outcomes = [allies[0].outcome for allies in sides]
    result = ""
    detail = ""
    if all(outcomes):
        result = " – ".join(outcomes).capitalize()
        detail = "by forfeit" if battle.status == Status.FORFEIT else _honor_of(sides)
    elif battle.is_settled or battle.status == Status.CHALLENGE:
        result = battle.get_status_display()
    return PrintedPairing(table.number, battle.number, sides, result, detail)


def _honor_of(sides: list[list[Participant]]) -> str:
    by_side = [", ".join(str(participant.honor) for participant in allies) for allies in sides]
    return "honor " + " – ".join(by_side)
