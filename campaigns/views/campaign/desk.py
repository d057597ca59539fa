"""The organizer's desk."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns import ambient
from campaigns.queries.campaign import desk as queries
from campaigns.views.loaders import organizer_or_404
from campaigns.views.responses import absolute, page


@require_safe
def desk(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    campaign = viewer.campaign
    state = queries.desk(viewer, ambient.now())
    reminder = queries.reminder(campaign, state, absolute(request, f"/c/{slug}/"))
    last = campaign.round_number == campaign.planned_rounds and not (state.round and state.round.awaits_pairings)
    return page(request, viewer, "campaign/desk.html", tab="desk", desk=state, reminder=reminder, is_last_round=last)
