"""Requests to be let back into a seat."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from campaigns.models import Campaign, Link, Seat, SeatRequest
from campaigns.models.prepared import prepared


def askable_seats(campaign: Campaign) -> list[Seat]:
    players = campaign.seats.filter(is_house=False, is_rival=False)
    return list(players.exclude(status=Seat.Status.REMOVED).order_by("name"))


def waiting_requests(campaigns: Sequence[Campaign], now: datetime) -> list[SeatRequest]:
    """For any number of campaigns, in at most one query."""
    keys = [campaign.pk for campaign in campaigns]
    if not keys:
        return []
    requests = _waiting_in(keys[0]) if len(keys) == 1 else _waiting(keys)
    return [request for request in requests if request.is_live(now)]


def own_request(slug: str, browser: str, now: datetime) -> SeatRequest | None:
    """What this browser has asked of a campaign."""
    requests = SeatRequest.objects.filter(seat__campaign__slug=slug, browser=Link.digest_of(browser))
    return next((request for request in requests.select_related("seat__campaign") if request.is_live(now)), None)


@prepared
def _waiting_in(campaign: int) -> Iterable[SeatRequest]:
    return _waiting([campaign])


def _waiting(campaigns: list[int]) -> Iterable[SeatRequest]:
    requests = SeatRequest.objects.filter(seat__campaign__in=campaigns, status=SeatRequest.Status.WAITING)
    return requests.select_related("seat").order_by("seat__number", "pk")
