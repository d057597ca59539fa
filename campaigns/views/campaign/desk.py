"""The organizer's desk."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns import ambient
from campaigns.paths import absolute, path_to
from campaigns.queries.campaign import desk as queries
from campaigns.queries.seasons import series
from campaigns.views.campaign.founding import may_found
from campaigns.views.loaders import organizer_or_404
from campaigns.views.responses import page


@require_safe
def desk(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    state = queries.desk(viewer, ambient.now())
    reminder = state.reminder(absolute(request, path_to("campaign", slug)))
    return page(
        request,
        viewer,
        "campaign/desk.html",
        tab="desk",
        desk=state,
        reminder=reminder,
        may_begin_season=may_found(request) and not series.to_begin_season(viewer.campaign),
        latest_season=lambda: series.latest_after(viewer),
    )
