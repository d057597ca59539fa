"""The warlords and factions of the realm, now or at the end of a past round."""

from collections.abc import Iterable
from typing import NamedTuple

from campaigns.models import Enlistment
from campaigns.models.prepared import prepared
from campaigns.pictures.realm import Lord
from campaigns.queries.warlords.families import Families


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


def holders_after(families: Families, round_number: int) -> dict[int, Holder]:
    """By seat number."""
    heads = families.heads_after(round_number).values()
    campaign = families.campaign
    if campaign.has_factions and round_number < campaign.round_number:
        sides = _enlistments(campaign.pk, round_number)
    else:
        sides = [(head.seat_number, head.faction_name, head.faction_colour) for head in heads]
    latest = {seat: (name, colour) for seat, name, colour in sides}
    banners = {seat: FactionColours(name, colour) for seat, (name, colour) in latest.items() if name and colour}
    return {
        head.seat_number: Holder(head.number, head.name, head.arms, banners.get(head.seat_number)) for head in heads
    }


@prepared
def _enlistments(campaign: int, round_number: int) -> Iterable[tuple[int, str | None, str | None]]:
    enlistments = Enlistment.objects.filter(campaign=campaign, round__lte=round_number).order_by("pk")
    return enlistments.values_list("seat__number", "faction__name", "faction__colour")
