"""A campaign's factions, and who could be in one."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet

from campaigns.models import Campaign, Faction, Seat
from campaigns.models.prepared import prepared
from campaigns.rules.factions import NamedFaction
from campaigns.rules.orders.seal import fingerprint


def factions_of(campaign: Campaign) -> list[Faction]:
    """By number, less the disbanded. A campaign that has none makes no query."""
    return list(_factions(campaign.pk)) if campaign.has_factions else []


def as_named(factions: Iterable[Faction]) -> list[NamedFaction]:
    return [NamedFaction(faction.number, faction.name, faction.colour) for faction in factions]


def factions_version(campaign: Campaign, factions: Iterable[Faction]) -> str:
    return fingerprint(repr((as_named(factions), campaign.players_choose_faction)))


def placeable_seats(campaign: Campaign) -> QuerySet[Seat]:
    """Those who play or have a faction already, less the removed, the house and a solo player's rivals."""
    seats = Seat.objects.filter(campaign=campaign.pk, is_house=False, is_rival=False)
    players = seats.filter(Q(plays=True) | Q(faction__isnull=False))
    return players.exclude(status=Seat.Status.REMOVED).order_by("number")


@prepared
def _factions(campaign: int) -> Iterable[Faction]:
    return Faction.objects.filter(campaign=campaign, is_disbanded=False).order_by("number")
