"""Every battle and challenge that stands, as light rows for pairing a round. Seats go by their numbers."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any, NamedTuple

from campaigns.models import Campaign, Participant
from campaigns.models.battles import Status
from campaigns.models.prepared import prepared

_OF_BATTLE = ("battle__number", "battle__round__number", "battle__status", "battle__pickup")
_OF_PLAYER = ("seat__number", "side", "outcome", "fingerprint")


class EncounterPlayer(NamedTuple):
    seat: int
    side: int
    outcome: str
    # Empty until he has sealed.
    receipt: str


class Encounter(NamedTuple):
    number: int
    round: int
    status: str
    is_pickup: bool
    # A house warlord is not among them.
    players: list[EncounterPlayer]

    @property
    def is_unanswered(self) -> bool:
        return self.status == Status.CHALLENGE

    @property
    def seats(self) -> set[int]:
        return {player.seat for player in self.players}


def encounters_of(campaign: Campaign) -> list[Encounter]:
    """In order, less those that were called off or whose result was cancelled."""
    split = len(_OF_BATTLE)
    battles = groupby(_players(campaign.pk), key=lambda row: row[:split])
    return [
        Encounter(number, round_number, status, bool(pickup), [EncounterPlayer._make(row[split:]) for row in rows])
        for (number, round_number, status, pickup), rows in battles
    ]


@prepared
def _players(campaign: int) -> Iterable[tuple[Any, ...]]:
    players = Participant.objects.filter(battle__campaign=campaign, seat__is_house=False)
    standing = players.exclude(battle__status__in=[Status.CALLED_OFF, Status.VOID])
    return standing.order_by("battle__number", "index").values_list(*_OF_BATTLE, *_OF_PLAYER)
