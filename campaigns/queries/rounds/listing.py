"""A round's battles, as their list shows them. Nothing is fetched until it is read."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, NamedTuple

from campaigns.models import Battle, Bye, Campaign, Participant, Round, Warlord
from campaigns.models.battles import Status
from campaigns.models.prepared import prepared
from campaigns.queries.bulk import grouped
from campaigns.queries.rounds.pairings import round_numbered
from campaigns.queries.rounds.tables import table_numbers
from campaigns.queries.warlords.families import player_beside
from campaigns.rules.results.report import SIDES, Outcome
from campaigns.text.rounds import round_title


class ListedFighter(NamedTuple):
    """A participant, under his warlord's number and name. The filter `linked` takes one."""

    number: int
    name: str
    arms: str
    player: str
    battle: int
    side: int
    outcome: str
    honor: int | None
    # Empty until he has sealed.
    receipt: str

    @property
    def has_won(self) -> bool:
        return self.outcome == Outcome.WIN

    @property
    def player_beside(self) -> str:
        return player_beside(self.name, self.player)


class ListedTable(NamedTuple):
    number: int | None
    battle: Battle
    sides: list[list[ListedFighter]]


class RoundListing:
    def __init__(self, campaign: Campaign, number: int) -> None:
        self.campaign = campaign
        self.number = number

    @cached_property
    def round(self) -> Round | None:
        """None before the first."""
        return round_numbered(self.campaign, self.number)

    @property
    def heading(self) -> str:
        return round_title(self.number, self.round.name, self.campaign.planned_rounds) if self.round else "Battles"

    @property
    def tables(self) -> list[ListedTable]:
        """Those that were called off come last, so that withdrawn pairings do not hide the ones that replaced them."""
        if not self.round:
            return []
        battles = sorted(_battles(self.round.pk), key=lambda battle: battle.status == Status.CALLED_OFF)
        numbers = table_numbers(self.round, battles)
        fighters = grouped(map(ListedFighter._make, _fighter_rows(self.round.pk)), "battle")
        return [ListedTable(numbers.get(battle.number), battle, _sides(fighters[battle.pk])) for battle in battles]

    @property
    def byes(self) -> list[Warlord]:
        return _warlords_with_byes(self.round.pk) if self.round else []


def _sides(fighters: list[ListedFighter]) -> list[list[ListedFighter]]:
    return [[fighter for fighter in fighters if fighter.side == side] for side in SIDES]


@prepared
def _battles(round_id: int) -> Iterable[Battle]:
    return Battle.objects.filter(round=round_id).order_by("number")


@prepared
def _fighter_rows(round_id: int) -> Iterable[tuple[Any, ...]]:
    participants = Participant.objects.filter(battle__round=round_id).order_by("battle", "index")
    who = ("warlord__number", "warlord__name", "warlord__arms", "seat__name")
    return participants.values_list(*who, "battle", "side", "outcome", "honor", "fingerprint")


@prepared
def _warlords_with_byes(round_id: int) -> Iterable[Warlord]:
    byes = Bye.objects.filter(round=round_id).values("seat")
    return Warlord.objects.filter(seat__in=byes, heads_line=True).select_related("seat").order_by("number")
