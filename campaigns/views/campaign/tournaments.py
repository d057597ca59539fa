"""Founding a stance tournament. From then on it is a campaign whose rules have an event."""

from dataclasses import fields

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns.actions.campaign.lifecycle import found_campaign
from campaigns.actions.campaign.settings import CampaignSettings
from campaigns.forms.campaign.tournaments import TournamentForm
from campaigns.views.campaign.founding import require_founder
from campaigns.views.loaders import account
from campaigns.views.responses import get_or_post, posted, refusals_shown_on


@get_or_post
@login_required
def found(request: HttpRequest) -> HttpResponse:
    require_founder(request)
    form = TournamentForm(posted(request))
    if form.is_valid():
        read = form.cleaned_data
        charter = CampaignSettings(**{field.name: read[field.name] for field in fields(CampaignSettings)})
        with refusals_shown_on(form):
            rules = form.rules()
            viewer = found_campaign(
                user=account(request), charter=charter, founder=read["founder"], plays=read["plays"], rules=rules
            )
            return redirect("players" if rules.domains else "import_domain", viewer.campaign.slug)
    context = {"title": "Found a tournament", "form": form, "button": "Found it", "back": "/"}
    return render(request, "campaign/tournament.html", context)
