"""Beginning the next season."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.access import Viewer
from campaigns.actions.seasons.beginning import begin_season
from campaigns.forms.seasons import NextSeasonForm
from campaigns.paths import path_to
from campaigns.queries.seasons import series
from campaigns.queries.seasons.roll import season_number
from campaigns.queries.standings import Standings
from campaigns.rules.refusal import Refusal
from campaigns.rules.seasons import proposed_name
from campaigns.views.campaign.founding import require_founder
from campaigns.views.loaders import organizer_or_404
from campaigns.views.obstacles import turned_away
from campaigns.views.responses import form_page, get_or_post, posted


@get_or_post
def next_season(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    require_founder(request)
    campaign = viewer.campaign
    back = path_to("desk", slug)
    if answer := turned_away(request, series.to_begin_season(campaign), back):
        return answer
    initial = {"name": proposed_name(campaign.name, season_number(campaign) + 1), "version": campaign.stamp}
    form = NextSeasonForm(posted(request), campaign.rules, initial=initial)
    return form_page(
        request,
        viewer,
        form,
        lambda: _begin(request, viewer, form),
        back=back,
        template="seasons/begin.html",
        tab="desk",
        title="Begin the next season",
        button="Begin the season",
        standings=Standings(campaign),
        has_unclaimed=series.continuing_seats(campaign).filter(user=None, is_rival=False).exists,
    )


def _begin(request: HttpRequest, viewer: Viewer, form: NextSeasonForm) -> HttpResponse:
    """A second press, or a second organizer, is taken to the season that the first one made."""
    try:
        new = begin_season(by=viewer, **form.cleaned_data).campaign
    except Refusal:
        latest = series.latest_after(viewer)
        if not latest:
            raise
        messages.info(request, f"{latest.name} has already begun, so no other season was made.")
        return redirect("campaign", latest.slug)
    messages.success(request, f"{new.name} has begun. Your players will find it on their home pages.")
    return redirect(new)
