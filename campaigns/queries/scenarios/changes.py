"""Whose scenario can still be changed.

That someone has rolled is a secret, so every answer here rests on what is public or on the viewer's own roll.
"""

from collections.abc import Sequence

from campaigns.access import Viewer
from campaigns.models import Mustering, Round
from campaigns.models.battles import UNREVEALED
from campaigns.queries.battles.fights import Fight, fights
from campaigns.rules.refusal import Problem


def is_fixed(fight: Fight) -> bool:
    """All can see that its orders are under way, or over."""
    has_begun = any(each.is_sealed or each.levy or each.by_proxy or each.saw_enemy for each in fight.participants)
    return has_begun or fight.battle.status not in UNREVEALED


def following(viewer: Viewer, round_: Round) -> list[Fight]:
    """The battles that a change of the round's scenario reaches."""
    unrevealed = fights(viewer.campaign, round=round_, status__in=UNREVEALED)
    return [fight for fight in unrevealed if fight.battle.scenario == round_.scenario and not is_fixed(fight)]


def obstacle_to_changing(viewer: Viewer, changed: Sequence[Fight]) -> Problem | None:
    """No one picks a scenario to suit dice that they have seen."""
    for fight in changed:
        if is_fixed(fight):
            message = f"The scenario of battle {fight.battle.number} is fixed, as it is too late to change its orders."
            return Problem("scenario-fixed", message)
    battles = [fight.battle.pk for fight in changed]
    own = Mustering.objects.filter(participant__battle__in=battles, participant__seat=viewer.member())
    if number := own.values_list("participant__battle__number", flat=True).first():
        message = (
            f"You have rolled for battle {number}, so its scenario is fixed. "
            "Once you have sealed your orders, you can change the scenario of the round’s other battles."
        )
        return Problem("scenario-fixed", message)
    return None
