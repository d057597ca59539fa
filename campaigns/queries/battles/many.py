"""Many battles at once."""

from collections import defaultdict
from collections.abc import Collection

from campaigns.models import Battle, Campaign, Participant
from campaigns.queries.battles.fights import Fight, assembled


class FightReader:
    """Reads a campaign's battles in batches. They share its rounds, warlords and seats, which are fetched once."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._rounds = campaign.rounds.in_bulk()
        self._warlords = campaign.warlords.in_bulk()
        self._seats = campaign.seats.in_bulk()

    def by_key(self, keys: Collection[int]) -> dict[int, Fight]:
        battles = Battle.objects.in_bulk(keys)
        for battle in battles.values():
            battle.round = self._rounds[battle.round_id]
        lineups = defaultdict(list)
        for participant in Participant.objects.filter(battle__in=keys).order_by("index"):
            participant.battle = battles[participant.battle_id]
            participant.warlord = self._warlords[participant.warlord_id]
            participant.seat = self._seats[participant.seat_id]
            lineups[participant.battle_id].append(participant)
        return {key: assembled(tuple(lineup), self._campaign) for key, lineup in lineups.items()}
