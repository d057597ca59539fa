"""Many battles at once."""

from collections import defaultdict
from collections.abc import Collection

from campaigns.models import Battle, Campaign, Participant, Round, Seat, Warlord
from campaigns.queries.battles.fights import Fight, assembled


def fights_by_key(campaign: Campaign, keys: Collection[int]) -> dict[int, Fight]:
    """A join would build each round, warlord and seat anew for every participant. Here the battles share them."""
    battles = Battle.objects.in_bulk(keys)
    participants = list(Participant.objects.filter(battle__in=keys).order_by("index"))
    rounds = Round.objects.in_bulk({battle.round_id for battle in battles.values()})
    warlords = Warlord.objects.in_bulk({participant.warlord_id for participant in participants})
    seats = Seat.objects.in_bulk({participant.seat_id for participant in participants})
    for battle in battles.values():
        battle.round = rounds[battle.round_id]
    lineups = defaultdict(list)
    for participant in participants:
        participant.battle = battles[participant.battle_id]
        participant.warlord = warlords[participant.warlord_id]
        participant.seat = seats[participant.seat_id]
        lineups[participant.battle_id].append(participant)
    return {key: assembled(tuple(lineup), campaign) for key, lineup in lineups.items()}
