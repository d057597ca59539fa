"""Who attacks, unless an organizer says otherwise."""

from campaigns.models import Participant
from campaigns.models.battles import NO_MEETING
from campaigns.queries.battles.fights import Fight
from campaigns.rules.scenarios import fair_attacker


def due_to_attack(fight: Fight) -> int:
    """The side whose turn it is. Where it is no one's, the sides take turns by the battle's number."""
    side_now = {each.seat_id: each.side for each in fight.participants if not each.seat.is_house}
    played = Participant.objects.filter(seat__in=side_now, battle__scenario__isnull=False)
    others = played.exclude(battle=fight.battle).exclude(battle__status__in=NO_MEETING)
    rows = others.values_list("seat", "side", "battle__attacker")
    earlier = ((side_now[seat], side == attacker) for seat, side, attacker in rows)
    return fair_attacker(earlier, on_a_tie=(fight.battle.number + 1) % 2)
