"""Founding a campaign, for a club or for one."""

from typing import cast

from allauth.core import ratelimit
from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns.access import Viewer
from campaigns.actions.campaign.lifecycle import found_campaign
from campaigns.actions.campaign.solo import start_solo
from campaigns.forms.campaign.settings import FoundingForm
from campaigns.forms.solo import SoloForm
from campaigns.paths import path_to
from campaigns.rules.rulebooks.ruleset import Ruleset
from campaigns.rules.rulebooks.shipped import shipped_rules
from campaigns.views.accounts.signing_in import welcome
from campaigns.views.campaign.settings import settings_from
from campaigns.views.loaders import account
from campaigns.views.responses import get_or_post, posted, refusals_shown_on


def may_found(request: HttpRequest) -> bool:
    """Where sign-up is closed, only a founder may. An account that came from an invitation to play is not one."""
    user = account(request)
    return settings.SIGNUP_OPEN or bool(user and user.is_founder)


def require_founder(request: HttpRequest) -> None:
    if not may_found(request):
        raise PermissionDenied("This site is closed to new organizers. Whoever runs it can let you start campaigns.")


@get_or_post
@login_required
def found(request: HttpRequest) -> HttpResponse:
    require_founder(request)
    form = FoundingForm(posted(request))
    if form.is_valid():
        with refusals_shown_on(form):
            viewer = found_from_form(request, form)
            return redirect("players", viewer.campaign.slug)
    context = {"title": "Start a campaign", "form": form, "button": "Start it", "back": path_to("home")}
    return render(request, "form.html", context)


def found_from_form(request: HttpRequest, form: FoundingForm, rules: Ruleset | None = None) -> Viewer:
    return found_campaign(
        user=account(request),
        settings=settings_from(form),
        founder=form.cleaned_data["founder"],
        plays=form.cleaned_data["plays"],
        rules=rules,
    )


@get_or_post
def solo(request: HttpRequest) -> HttpResponse:
    require_founder(request)
    form = SoloForm(posted(request), shipped_rules())
    if form.is_valid():
        if too_many := ratelimit.consume_or_429(request, action="signup"):
            return cast(HttpResponse, too_many)
        with refusals_shown_on(form):
            user, battle = start_solo(user=account(request), **form.cleaned_data)
            welcome(request, user)
            return redirect(battle)
    intro = "Take half the realm from your rivals. You move both armies, and the site gives the enemy’s secret orders."
    context = {"title": "Play solo", "intro": intro, "form": form, "button": "To battle", "back": path_to("home")}
    return render(request, "form.html", context)
