"""The people in a campaign, each with the living warlord."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import QuerySet

from campaigns.models import Campaign, Seat, Warlord
from campaigns.models.prepared import prepared
from campaigns.queries.standings import heads


class Member(NamedTuple):
    seat: Seat
    warlord: Warlord | None


def members(campaign: Campaign) -> list[Member]:
    warlords = {warlord.seat_id: warlord for warlord in heads(campaign)}
    return [Member(seat, warlords.get(seat.pk)) for seat in _seats(campaign.pk)]


def members_seats(campaign: int) -> QuerySet[Seat]:
    return Seat.objects.filter(campaign=campaign, is_house=False, is_rival=False).order_by("number")


@prepared
def _seats(campaign: int) -> Iterable[Seat]:
    return members_seats(campaign)
