"""Fetching and authorizing. An outsider gets 404, so he cannot tell a private campaign from none."""

from collections.abc import Iterable
from dataclasses import replace

from django.core.exceptions import PermissionDenied
from django.db.models import FilteredRelation, Q
from django.http import Http404, HttpRequest

from campaigns.access import Viewer
from campaigns.models import Battle, Campaign, Participant, Seat, User, Warlord
from campaigns.models.battles import UNREVEALED
from campaigns.models.prepared import prepared
from campaigns.phone_loans import Loan
from campaigns.queries.battles.fights import Fight, fight_numbered
from campaigns.rules.refusal import refusal

# The session key that names the battle for which this device is being passed from hand to hand.
PASSING = "passing"


class UndoneHeirNotFound(Http404):
    """The address is that of an heir who ceased to be when his father's death was undone."""

    def __init__(self, name: str, father: Warlord) -> None:
        super().__init__()
        self.name = name
        self.father = father


def is_passing(request: HttpRequest, fight: Fight) -> bool:
    """Whether this device is being passed from hand to hand for the battle's orders."""
    return bool(request.session.get(PASSING) == fight.battle.pk)


def account(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def viewer_or_404(request: HttpRequest, slug: str) -> Viewer:
    user = account(request)
    for campaign in _with_seat(slug, user.pk if user else 0):
        viewer = Viewer(campaign, user, getattr(campaign, "own_seat", None))
        if loan := Loan.of(request.session):
            viewer = replace(viewer, is_lent=True, guest_participant=loan.guest_participant)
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
    if fight := fight_numbered(viewer.campaign, number):
        return fight
    raise Http404


def battle_or_404(viewer: Viewer, number: int) -> Battle:
    """Without its participants, for a view that only hands it to an action."""
    for battle in _battles(viewer.campaign.pk, number):
        battle.campaign = viewer.campaign
        return battle
    raise Http404


def participant_or_404(fight: Fight, index: int) -> Participant:
    for participant in fight.participants:
        if participant.index == index:
            return participant
    if fight.dropped_seats:
        raise refusal("dropped-out", "A warlord has dropped out of this battle, so nothing was done. Look at it again.")
    raise Http404


def own_participant_or_404(
    request: HttpRequest, slug: str, number: int, index: int
) -> tuple[Viewer, Fight, Participant]:
    """For the pages that give orders."""
    viewer = member_or_404(request, slug)
    fight = fight_or_404(viewer, number)
    own = fight.speaks_for(viewer)
    if own and fight.battle.status not in UNREVEALED and fight.dropped_seats:
        # Orders are closed and the gaps with them, so a tab that he left open may have his old number.
        return viewer, fight, own
    participant = participant_or_404(fight, index)
    # A lent phone is not refused here. Its view finds the envelope shut, and redirects to the battle.
    if not (fight.role(viewer, participant) or viewer.is_lent):
        fight.require_not_dropped(viewer.member())
        raise PermissionDenied("You do not command that side.")
    return viewer, fight, participant


def warlord_or_404(viewer: Viewer, number: int) -> Warlord:
    for warlord in _warlords(viewer.campaign.pk, number):
        warlord.campaign = viewer.campaign
        return warlord
    for father in viewer.campaign.warlords.exclude(undone_heirs=[]):
        for heir in father.undone_heirs:
            if heir["number"] == number:
                raise UndoneHeirNotFound(heir["name"], father)
    raise Http404


def seat_or_404(viewer: Viewer, number: int) -> Seat:
    for seat in Seat.objects.filter(campaign=viewer.campaign.pk, number=number, is_house=False, is_rival=False):
        return seat
    raise Http404


@prepared
def _with_seat(slug: str, user: int) -> Iterable[Campaign]:
    own_seat = FilteredRelation("seats", condition=Q(seats__user=user))
    return Campaign.objects.filter(slug=slug).annotate(own_seat=own_seat).select_related("own_seat")  # type: ignore[misc]


@prepared
def _battles(campaign: int, number: int) -> Iterable[Battle]:
    return Battle.objects.filter(campaign=campaign, number=number)


@prepared
def _warlords(campaign: int, number: int) -> Iterable[Warlord]:
    return Warlord.objects.filter(campaign=campaign, number=number).select_related("seat")
