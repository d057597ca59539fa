"""The warlords and factions of the realm, now or at the end of a past round."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from campaigns.models import Campaign, Enlistment, Warlord
from campaigns.models.prepared import prepared
from campaigns.pictures.realm import Lord


class FactionColours(NamedTuple):
    """A faction, as the map shows it."""

    name: str
    colour: str


class Holder(NamedTuple):
    """The warlord at the head of a line. The filters `named` and `linked` take one."""

    number: int
    name: str
    arms: str
    banner: FactionColours | None

    @property
    def lord(self) -> Lord:
        return Lord(self.name, self.arms, self.banner.colour if self.banner else "")


class Reign(NamedTuple):
    seat: int
    # Of the faction that the seat is in now.
    faction_name: str | None
    faction_colour: str | None
    number: int
    name: str
    arms: str
    # The round and the moment of the battle in which the warlord fell.
    last_round: int | None
    last_moment: int | None


class Lines:
    """Every line's warlords, oldest first. What it gives is by seat number."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.lives: dict[int, list[Reign]] = {}
        for life in map(Reign._make, _lives(campaign.pk)):
            self.lives.setdefault(life.seat, []).append(life)

    def after_round(self, round_number: int) -> dict[int, Holder]:
        banners = self._banners(round_number)
        holders = {}
        for seat, lives in self.lives.items():
            life = next((life for life in lives if (life.last_round or 0) > round_number), lives[-1])
            holders[seat] = Holder(life.number, life.name, life.arms, banners.get(seat))
        return holders

    def name_at(self, seat: int | None, moment: int) -> str:
        """One who falls in a battle is still there at its moment."""
        if not seat:
            return ""
        lives = self.lives[seat]
        return next((life for life in lives if life.last_moment and life.last_moment >= moment), lives[-1]).name

    def _banners(self, round_number: int) -> dict[int, FactionColours]:
        campaign = self.campaign
        if campaign.has_factions and round_number < campaign.round_number:
            sides = _enlistments(campaign.pk, round_number)
        else:
            sides = [(seat, lives[-1].faction_name, lives[-1].faction_colour) for seat, lives in self.lives.items()]
        latest = {seat: (name, colour) for seat, name, colour in sides}
        return {seat: FactionColours(name, colour) for seat, (name, colour) in latest.items() if name and colour}


@prepared
def _lives(campaign: int) -> Iterable[tuple[Any, ...]]:
    warlords = Warlord.objects.filter(campaign=campaign, seat__is_house=False).order_by("generation", "pk")
    of_seat = ("seat__number", "seat__faction__name", "seat__faction__colour")
    return warlords.values_list(*of_seat, "number", "name", "arms", "fell_in__round__number", "fell_in__moment")


@prepared
def _enlistments(campaign: int, round_number: int) -> Iterable[tuple[int, str | None, str | None]]:
    enlistments = Enlistment.objects.filter(campaign=campaign, round__lte=round_number).order_by("pk")
    return enlistments.values_list("seat__number", "faction__name", "faction__colour")
