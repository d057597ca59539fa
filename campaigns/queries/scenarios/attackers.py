"""Who attacks, unless an organizer says otherwise."""

from collections.abc import Sequence

from campaigns.models import Participant
from campaigns.models.battles import NO_MEETING
from campaigns.queries.battles.fights import Fight
from campaigns.rules.scenarios import fair_attacker


def due_to_attack(fight: Fight) -> int:
    """The side whose turn it is. Where it is no one's, the sides take turns by the battle's number."""
    return each_due_to_attack([fight])[0]


def each_due_to_attack(fights: Sequence[Fight]) -> list[int]:
    """The same for several battles, in one query."""
    seats = [seat for fight in fights for seat in fight.seat_ids]
    played = Participant.objects.filter(seat__in=seats, seat__is_house=False, battle__scenario__isnull=False)
    rows = played.exclude(battle__status__in=NO_MEETING).values_list("battle", "seat", "side", "battle__attacker")
    attackers = []
    for fight in fights:
        side_now = {each.seat_id: each.side for each in fight.participants}
        earlier = [
            (side_now[seat], side == attacker)
            for battle, seat, side, attacker in rows
            if seat in side_now and battle != fight.battle.pk
        ]
        attackers.append(fair_attacker(earlier, on_a_tie=(fight.battle.number + 1) % 2))
    return attackers
