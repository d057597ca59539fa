"""Founding a stance tournament. From then on it is a campaign whose rules have an event."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns.forms.campaign.tournaments import TournamentForm
from campaigns.paths import path_to
from campaigns.views.campaign.founding import found_from_form, require_founder
from campaigns.views.responses import get_or_post, posted, refusals_shown_on


@get_or_post
@login_required
def found(request: HttpRequest) -> HttpResponse:
    require_founder(request)
    form = TournamentForm(posted(request))
    if form.is_valid():
        with refusals_shown_on(form):
            rules = form.rules()
            viewer = found_from_form(request, form, rules)
            next_route = "players" if rules.domains else "import_domain"
            return redirect(next_route, viewer.campaign.slug)
    context = {"title": "Start a tournament", "form": form, "button": "Start it", "back": path_to("home")}
    return render(request, "campaign/tournament.html", context)
