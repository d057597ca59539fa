"""What the battle page says and offers while a challenge is open."""

from dataclasses import dataclass

from campaigns.access import Viewer
from campaigns.models import Participant
from campaigns.queries.battles.fights import Fight
from campaigns.rules.words import listed


@dataclass(frozen=True)
class ChallengeCard:
    # The players who have still to answer.
    awaited: str
    # What the viewer is asked to join, in a battle with allies.
    invitation: str
    must_answer: bool
    # The label of the button for one who has accepted, or who made the challenge.
    way_out: str
    # The unclaimed seats that the viewer, as an organizer, can answer for.
    unclaimed: list[Participant]


def challenge_card(viewer: Viewer, fight: Fight) -> ChallengeCard:
    own = fight.speaks_for(viewer)
    answerable = [participant for participant in fight.answerable_by(viewer) if not participant.has_accepted]
    must_answer = bool(answerable) and (own is not None or fight.is_duel)
    return ChallengeCard(
        awaited=listed(participant.seat.name for participant in fight.yet_to_accept),
        invitation=_invitation(fight, own) if own and must_answer and not fight.is_duel else "",
        must_answer=must_answer,
        way_out=_way_out(fight, own) if own and own.has_accepted else "",
        unclaimed=[] if must_answer else answerable,
    )


def _invitation(fight: Fight, own: Participant) -> str:
    allies = listed(ally.warlord.name for ally in own.allies) if own.allies else ""
    company = f"beside {allies}" if allies else "alone"
    return f"You are asked to fight {company}, against {fight.names_on(own.enemy_side)}."


def _way_out(fight: Fight, own: Participant) -> str:
    return "Withdraw the challenge" if own == fight.challenger else "Decline after all"
