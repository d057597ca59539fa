"""Who stands in a battle: which sides are allowed, and how its participants are numbered."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import TypeAlias

from campaigns.models import Participant, Round, Warlord
from campaigns.models.battles import UNREVEALED
from campaigns.models.prepared import prepared
from campaigns.queries.battles.fights import Fight
from campaigns.rules.refusal import refusal
from campaigns.rules.results.report import MOST_ON_A_SIDE, SIDES

# The seats on each side, in no order. The house's side is empty.
Lineup: TypeAlias = frozenset[frozenset[int]]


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


def require_no_twin(ahead: set[Lineup], attackers: Sequence[Warlord], defenders: Sequence[Warlord]) -> None:
    """The same two sides cannot have two battles ahead of them in one round."""
    wanted = frozenset(frozenset(warlord.seat_id for warlord in side) for side in (attackers, defenders))
    if wanted in ahead:
        raise refusal("already-arranged", f"{attackers[0].name} already has that battle to play this round.")


def lineups_ahead(round_: Round) -> set[Lineup]:
    """Those of the round's battles that have yet to be revealed."""
    battles: dict[int, list[set[int]]] = defaultdict(lambda: [set() for _ in SIDES])
    for battle, side, seat in _players_ahead(round_.pk):
        battles[battle][side].add(seat)
    return {frozenset(map(frozenset, sides)) for sides in battles.values()}


@prepared
def _players_ahead(round_id: int) -> Iterable[tuple[int, int, int]]:
    players = Participant.objects.filter(battle__round=round_id, battle__status__in=UNREVEALED, seat__is_house=False)
    return players.values_list("battle", "side", "seat")


def close_gaps(fight: Fight) -> None:
    """Number the participants from 0 again, once no more orders can be given.

    Until then one who drops out leaves a gap, so that an address in an open tab never comes to mean someone else.
    """
    for index, participant in enumerate(fight.participants):
        if participant.index != index:
            participant.index = index
            participant.save(update_fields=["index"])
