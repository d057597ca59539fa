"""The home page: what a member must do next, or a welcome."""

from collections.abc import Iterable
from random import Random

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.access import Viewer
from campaigns.actions.campaign.lifecycle import DEMO_SLUG
from campaigns.models import Campaign, Seat
from campaigns.models.prepared import prepared
from campaigns.pictures.arms import arms_svg
from campaigns.queries.campaign.next_steps import memberships, pressing
from campaigns.rules.warlords.heraldry import starting_arms
from campaigns.views.campaign.founding import may_found
from campaigns.views.loaders import account

WELCOME_ARMS = [arms_svg(starting_arms(Random(seed), ())) for seed in (3, 8, 12, 21, 34)]


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    user = account(request)
    seats = _seats_of(user.pk) if user else []
    if not seats:
        return _welcome(request)
    held = memberships([Viewer(seat.campaign, user, seat) for seat in seats])
    context = {
        "may_start": may_found(request),
        "steps": sorted((step for membership in held for step in membership.steps), key=pressing),
        "current": [membership for membership in held if not membership.is_archived],
        "archived": [membership for membership in held if membership.is_archived],
    }
    return render(request, "site/home.html", context)


@prepared
def _seats_of(user: int) -> Iterable[Seat]:
    return Seat.objects.filter(user=user).select_related("campaign__season").order_by("-pk")


def _welcome(request: HttpRequest) -> HttpResponse:
    context = {
        "banners": WELCOME_ARMS,
        "has_demo": Campaign.objects.filter(slug=DEMO_SLUG, public=True).exists(),
        "may_start": may_found(request),
    }
    return render(request, "site/welcome.html", context)
