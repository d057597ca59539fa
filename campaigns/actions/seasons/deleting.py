"""Deleting a campaign that may be one of several seasons."""

from contextlib import suppress

from campaigns.access import Viewer
from campaigns.actions.campaign.lifecycle import delete_campaign
from campaigns.actions.seasons.beginning import FOLLOWING_LINKS
from campaigns.actions.transaction import writing_unseated
from campaigns.models import Link, Seat
from campaigns.queries.seasons.series import seasons_before
from campaigns.rules.refusal import Refusal


def delete_season(*, by: Viewer, typed_name: str) -> None:
    """Delete a campaign. The links that followed its seats go back to the season before it."""
    previous = seasons_before(by.campaign).last()
    followed = Link.objects.filter(campaign=by.campaign.pk, kind__in=FOLLOWING_LINKS, seat__spans_seasons=True)
    links = list(followed.select_related("seat")) if previous else []
    delete_campaign(by=by, typed_name=typed_name)
    if previous and links:
        with suppress(Refusal):  # That season has just been deleted too.
            _give_back(links, previous.campaign_id)


def _give_back(links: list[Link], campaign_id: int) -> None:
    """Invitations go back spent, since one season's organizer cannot hand out another's seat."""
    with writing_unseated(campaign_id) as act:
        act.is_public = False
        seats = {_holding(seat): seat for seat in act.campaign.seats.filter(spans_seasons=True)}
        Link.objects.bulk_create(
            Link(digest=link.digest, kind=_kind_on_return(link), campaign=act.campaign, seat=seats[_holding(link.seat)])
            for link in links
            if link.seat and _holding(link.seat) in seats
        )


def _kind_on_return(link: Link) -> str:
    return Link.Kind.SPENT if link.kind == Link.Kind.SEAT else link.kind


def _holding(seat: Seat) -> tuple[int, int]:
    """The same in two seasons, unless the seat has changed hands in one of them."""
    return seat.number, seat.tenure
