"""Who stands in a battle: which sides are allowed, and how its participants are numbered."""

from collections import Counter
from collections.abc import Sequence

from campaigns.actions.transaction import Act
from campaigns.models import Participant, Round, Warlord
from campaigns.models.battles import UNREVEALED
from campaigns.queries.battles.fights import Fight, fights
from campaigns.rules.refusal import refusal
from campaigns.rules.results.report import MOST_ON_A_SIDE, SIDES


def require_sound(attackers: Sequence[Warlord], defenders: Sequence[Warlord]) -> None:
    """With no `defenders` the battle is against a house warlord."""
    most = max(len(attackers), len(defenders))
    if most > MOST_ON_A_SIDE:
        raise refusal("side-too-large", f"A side has at most {MOST_ON_A_SIDE} warlords; this one has {most}.")
    if set(attackers) & set(defenders) and most == 1:
        raise refusal("same-warlord", "Choose two different warlords.")
    [(warlord, times)] = Counter([*attackers, *defenders]).most_common(1)
    if times > 1:
        raise refusal("same-warlord", f"{warlord.name} is named more than once. Name each warlord only once.")


def require_rival_in_duel(attackers: Sequence[Warlord], defenders: Sequence[Warlord]) -> None:
    """A rival gives orders only as the lone enemy of the player who moves his figures."""
    others = [*attackers, *defenders] if len(attackers) + len(defenders) > 2 else attackers
    if rival := next((warlord for warlord in others if warlord.seat.is_rival), None):
        raise refusal(
            "rival-in-duel", f"{rival.name} is run by the site, and fights only one against one. Use Next battle."
        )


def require_no_twin(act: Act, round_: Round, attackers: Sequence[Warlord], defenders: Sequence[Warlord]) -> None:
    """The same two sides cannot have two battles ahead of them in one round."""
    leader = attackers[0]
    wanted = {frozenset(warlord.seat_id for warlord in side) for side in (attackers, defenders)}
    his_battles = Participant.objects.filter(seat=leader.seat_id).values("battle")
    for ahead in fights(act.campaign, pk__in=his_battles, round=round_, status__in=UNREVEALED):
        if {_players_on(ahead, side) for side in SIDES} == wanted:
            raise refusal("already-arranged", f"{leader.name} already has that battle to play this round.")


def _players_on(fight: Fight, side: int) -> frozenset[int]:
    return frozenset(each.seat_id for each in fight.on_side(side) if not each.seat.is_house)


def close_gaps(fight: Fight) -> None:
    """Number the participants from 0 again, once no more orders can be given.

    Until then one who drops out leaves a gap, so that an address in an open tab never comes to mean someone else.
    """
    for index, participant in enumerate(fight.participants):
        if participant.index != index:
            participant.index = index
            participant.save(update_fields=["index"])
