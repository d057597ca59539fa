"""A battle as a dispatch or a picture tells it."""

from collections.abc import Mapping

from campaigns.models import Participant, Warlord
from campaigns.models.battles import Status
from campaigns.queries.battles.fights import Fight
from campaigns.rules.results.report import SIDES
from campaigns.text.dispatch import Fighter, Meeting, ShownWarlord


def shown_warlord(warlord: Warlord, player: str) -> ShownWarlord:
    return ShownWarlord(warlord.number, warlord.name, warlord.arms, player)


def pairing(fight: Fight) -> Meeting:
    """Who meets whom, and nothing of how it went. A name that comes from the spoils would tell that."""
    first, second = (
        [Fighter(shown_warlord(each.warlord, each.seat.name)) for each in fight.on_side(side)] for side in SIDES
    )
    return Meeting(fight.battle.number, fight.battle.given_name, first, second)


def meeting(fight: Fight, forfeit_pay: Mapping[int, int] | None = None) -> Meeting:
    """`forfeit_pay` is by seat. A result that is not confirmed is not told."""
    battle = fight.battle
    if battle.status not in (Status.CONFIRMED, Status.FORFEIT):
        return pairing(fight)
    is_forfeit = battle.status == Status.FORFEIT

    def fighter(participant: Participant) -> Fighter:
        warlord = shown_warlord(participant.warlord, participant.seat.name)
        if not is_forfeit:
            return Fighter(warlord, participant.honor, participant.fate)
        return Fighter(warlord, (forfeit_pay or {}).get(participant.seat_id) if participant.has_won else None)

    first, second = sorted(map(fight.on_side, SIDES), key=lambda side: not side[0].has_won)
    return Meeting(
        number=battle.number,
        name=battle.name,
        first=list(map(fighter, first)),
        second=list(map(fighter, second)),
        is_settled=True,
        has_winner=first[0].has_won,
        is_forfeit=is_forfeit,
    )
