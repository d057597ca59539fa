"""Every warlord of a campaign, and who headed each family at any time."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import F, Value

from campaigns.models import Campaign, Seat
from campaigns.models.names import names_from
from campaigns.models.prepared import prepared
from campaigns.rules.warlords.pronouns import PRONOUNS, Pronouns
from campaigns.text.events.references import Names


class ListedWarlord(NamedTuple):
    """As much of a warlord as a list shows, which is ten times quicker to load than the model.

    The filters `named` and `linked` take one.
    """

    pk: int
    number: int
    name: str
    arms: str
    pronoun: str
    rank: int
    heads_line: bool
    # The number, round and moment of the battle in which he fell. All are None while he lives.
    fell_in: int | None
    fell_in_round: int | None
    fell_at: int | None
    seat: int
    seat_number: int
    player: str
    status: str
    is_house: bool
    # The faction that his seat is in now.
    faction: int | None
    faction_name: str | None
    faction_colour: str | None

    @property
    def pronouns(self) -> Pronouns:
        return PRONOUNS[self.pronoun]

    @property
    def player_beside(self) -> str:
        return player_beside(self.name, self.player)


def player_beside(warlord: str, player: str) -> str:
    """The player's name as it is shown beside his warlord's. A solo player has the one name for both."""
    return "" if player == warlord else player


class Families:
    """One query, made when it is first needed. A `seat` is a primary key here, and a `seat_number` is not."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign

    @cached_property
    def _seats(self) -> list[tuple[ListedWarlord, Any]]:
        """Each warlord with the heirs that were undone. For a seat without one, only the seat's fields are filled."""
        fetch = _rows_with_factions if self.campaign.has_factions else _rows_without_factions
        return [(ListedWarlord._make(fields), undone_heirs) for *fields, undone_heirs in fetch(self.campaign.pk)]

    @cached_property
    def names(self) -> Names:
        """The same as `names_in`, without its query."""
        return names_from(
            (each.seat_number, each.player, each.number, each.name, each.pronoun, undone_heirs)
            for each, undone_heirs in self._seats
        )

    @cached_property
    def warlords(self) -> dict[int, ListedWarlord]:
        """The living, the dead and the house's, by primary key."""
        return {warlord.pk: warlord for warlord, _undone_heirs in self._seats if warlord.pk}

    @cached_property
    def _lives(self) -> dict[int, list[ListedWarlord]]:
        """By seat number, oldest first. The house has no family."""
        lives: dict[int, list[ListedWarlord]] = {}
        for warlord in self.warlords.values():
            if not warlord.is_house:
                lives.setdefault(warlord.seat_number, []).append(warlord)
        return lives

    def family(self, seat_number: int) -> list[ListedWarlord]:
        """Oldest first."""
        return self._lives.get(seat_number, [])

    def heir_of(self, warlord: ListedWarlord) -> ListedWarlord | None:
        family = self.family(warlord.seat_number)
        return family[family.index(warlord) + 1] if warlord in family[:-1] else None

    @cached_property
    def heads(self) -> dict[int, ListedWarlord]:
        """The living warlord of each family, by seat."""
        return {warlord.seat: warlord for warlord in self.warlords.values() if warlord.heads_line}

    def heads_after(self, round_number: int) -> dict[int, ListedWarlord]:
        """By seat."""
        return {
            lives[0].seat: next((life for life in lives if (life.fell_in_round or 0) > round_number), lives[-1])
            for lives in self._lives.values()
        }

    def head_at(self, seat_number: int | None, moment: int) -> ListedWarlord | None:
        """One who falls in a battle is still there at its moment."""
        lives = self.family(seat_number or 0)
        return next((life for life in lives if life.fell_at is None or life.fell_at >= moment), None)

    def name_at(self, seat_number: int | None, moment: int) -> str:
        head = self.head_at(seat_number, moment)
        return head.name if head else ""


@prepared
def _rows_with_factions(campaign: int) -> Iterable[tuple[Any, ...]]:
    return _seat_rows(campaign, F("faction__name"), F("faction__colour"))


@prepared
def _rows_without_factions(campaign: int) -> Iterable[tuple[Any, ...]]:
    return _seat_rows(campaign, Value(""), Value(""))


def _seat_rows(campaign: int, faction_name: F | Value, faction_colour: F | Value) -> Iterable[tuple[Any, ...]]:
    """The fields of `ListedWarlord`, in order, then the undone heirs. A seat without a warlord has a row too."""
    rows = Seat.objects.filter(campaign=campaign).values_list(
        "warlords__pk",
        "warlords__number",
        "warlords__name",
        "warlords__arms",
        "warlords__pronoun",
        "warlords__rank",
        "warlords__heads_line",
        "warlords__fell_in__number",
        "warlords__fell_in__round__number",
        "warlords__fell_in__moment",
        "pk",
        "number",
        "name",
        "status",
        "is_house",
        "faction",
        faction_name,
        faction_colour,
        "warlords__undone_heirs",
    )
    return rows.order_by("number", "warlords__generation", "warlords__number")
