"""What a solo player's rivals did while he fought someone else."""

from typing import NamedTuple

from campaigns.models import Battle, Campaign
from campaigns.models.battles import Status
from campaigns.queries.battles.fights import Fight, fights


class OffTableResult(NamedTuple):
    battle: Battle
    sentence: str


def rivals_news(campaign: Campaign, round_number: int) -> list[OffTableResult]:
    fought = fights(campaign, round__number=round_number, status=Status.CONFIRMED)
    among_rivals = (fight for fight in fought if all(each.seat.is_rival for each in fight.participants))
    return [OffTableResult(fight.battle, _sentence(fight)) for fight in among_rivals]


def _sentence(fight: Fight) -> str:
    if winner := next((each for each in fight.participants if each.has_won), None):
        return f"{fight.names_on(winner.side)} defeated {fight.names_on(winner.enemy_side)}."
    return f"{fight.names_on(0)} and {fight.names_on(1)} fought to a draw."
