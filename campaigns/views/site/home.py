"""The home page: what a member must do next, or a welcome."""

from random import Random

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.access import Viewer
from campaigns.actions.campaign.lifecycle import DEMO_SLUG
from campaigns.models import Campaign, Seat
from campaigns.pictures.arms import arms_svg
from campaigns.queries.campaign.next_steps import memberships, pressing
from campaigns.rules.warlords.heraldry import starting_arms
from campaigns.views.campaign.founding import may_found
from campaigns.views.loaders import account

WELCOME_ARMS = [arms_svg(starting_arms(Random(seed), ())) for seed in (3, 8, 12, 21, 34)]


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    user = account(request)
    seats = Seat.objects.filter(user=user.pk).select_related("campaign").order_by("-pk") if user else []
    if not seats:
        has_demo = Campaign.objects.filter(slug=DEMO_SLUG, public=True).exists()
        return render(
            request,
            "site/welcome.html",
            {"banners": WELCOME_ARMS, "has_demo": has_demo, "may_start": may_found(request)},
        )
    held = memberships([Viewer(seat.campaign, user, seat) for seat in seats])
    context = {
        "may_start": may_found(request),
        "steps": sorted((step for place in held for step in place.steps), key=pressing),
        "places": [place for place in held if place.viewer.campaign.state != Campaign.State.ARCHIVED],
        "archived": [place for place in held if place.viewer.campaign.state == Campaign.State.ARCHIVED],
    }
    return render(request, "site/home.html", context)
