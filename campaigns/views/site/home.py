"""The front door: home, founding a campaign, and playing solo."""

from random import Random
from typing import cast

from allauth.core import ratelimit
from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from campaigns.access import Viewer
from campaigns.actions.campaign.lifecycle import DEMO_SLUG, CampaignSettings, found_campaign
from campaigns.actions.campaign.solo import start_solo
from campaigns.forms.campaign.settings import FoundingForm
from campaigns.forms.seats.seat import WarlordForm
from campaigns.models import Campaign, Seat
from campaigns.pictures.arms import arms_svg
from campaigns.queries.campaign.next_steps import memberships, pressing
from campaigns.rules.rulebooks.shipped import shipped_rules
from campaigns.rules.warlords.heraldry import starting_arms
from campaigns.views.accounts.signing_in import welcome
from campaigns.views.loaders import account
from campaigns.views.responses import get_or_post, posted, refusals_shown_on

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


def may_found(request: HttpRequest) -> bool:
    """Where sign-up is closed, an invitation to play is not leave to found campaigns."""
    user = account(request)
    return settings.SIGNUP_OPEN or bool(user and user.is_founder)


def require_leave_to_found(request: HttpRequest) -> None:
    if not may_found(request):
        raise PermissionDenied("This site is closed to new organizers. Whoever runs it can let you found campaigns.")


@get_or_post
@login_required
def found(request: HttpRequest) -> HttpResponse:
    require_leave_to_found(request)
    form = FoundingForm(posted(request))
    if form.is_valid():
        founder, plays = form.cleaned_data.pop("founder"), form.cleaned_data.pop("plays")
        with refusals_shown_on(form):
            viewer = found_campaign(
                user=account(request), charter=CampaignSettings(**form.cleaned_data), founder=founder, plays=plays
            )
            return redirect("players", viewer.campaign.slug)
    return render(request, "form.html", {"title": "Found a campaign", "form": form, "button": "Found it", "back": "/"})


@get_or_post
def solo(request: HttpRequest) -> HttpResponse:
    require_leave_to_found(request)
    form = WarlordForm(posted(request), shipped_rules(), name="Sir Tristan")
    if form.is_valid():
        if too_many := ratelimit.consume_or_429(request, action="signup"):
            return cast(HttpResponse, too_many)
        with refusals_shown_on(form):
            user, battle = start_solo(user=account(request), **form.cleaned_data)
            welcome(request, user)
            return redirect(battle)
    intro = "Raise a warlord and meet one of the house’s. You move both armies; the house keeps its orders secret."
    return render(
        request, "form.html", {"title": "Play solo", "intro": intro, "form": form, "button": "To battle", "back": "/"}
    )
