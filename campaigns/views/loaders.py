"""Fetching and authorizing. An outsider gets 404, so he cannot tell a private campaign from none."""

from django.core.exceptions import PermissionDenied
from django.db.models import FilteredRelation, Q
from django.http import Http404, HttpRequest

from campaigns.access import Viewer
from campaigns.models import Campaign, Seat, Side, User, Warlord
from campaigns.queries.fights import Fight, fights

# The session key that names the side whose player has been handed this device.
GUEST_SIDE = "guest_side"
# The session key that names the battle for which this device is being passed from hand to hand.
PASSING = "passing"


def account(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def viewer_or_404(request: HttpRequest, slug: str) -> Viewer:
    user, campaigns = account(request), Campaign.objects.filter(slug=slug)
    if user:
        own_seat = FilteredRelation("seats", condition=Q(seats__user=user.pk))
        campaigns = campaigns.annotate(own_seat=own_seat).select_related("own_seat")  # type: ignore[misc]
    for campaign in campaigns:
        viewer = Viewer(campaign, user, getattr(campaign, "own_seat", None), request.session.get(GUEST_SIDE))
        if viewer.may_read:
            return viewer
    raise Http404


def member_or_404(request: HttpRequest, slug: str) -> Viewer:
    viewer = viewer_or_404(request, slug)
    viewer.member()
    return viewer


def organizer_or_404(request: HttpRequest, slug: str) -> Viewer:
    viewer = viewer_or_404(request, slug)
    viewer.organizer()
    return viewer


def fight_or_404(viewer: Viewer, number: int) -> Fight:
    for fight in fights(viewer.campaign, number=number):
        return fight
    raise Http404


def side_or_404(fight: Fight, index: int) -> Side:
    if index > 1:
        raise Http404
    return fight.sides[index]


def own_side_or_404(request: HttpRequest, slug: str, number: int, index: int) -> tuple[Viewer, Fight, Side]:
    viewer = member_or_404(request, slug)
    fight = fight_or_404(viewer, number)
    side = side_or_404(fight, index)
    if not fight.role(viewer, side):
        raise PermissionDenied("You do not command that side.")
    return viewer, fight, side


def warlord_or_404(viewer: Viewer, number: int) -> Warlord:
    for warlord in Warlord.objects.filter(campaign=viewer.campaign.pk, number=number).select_related("seat"):
        warlord.campaign = viewer.campaign
        return warlord
    raise Http404


def seat_or_404(viewer: Viewer, number: int) -> Seat:
    for seat in Seat.objects.filter(campaign=viewer.campaign.pk, number=number, is_house=False):
        return seat
    raise Http404
