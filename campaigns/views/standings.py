"""The full standings."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.queries.campaign.overview import Limits, Overview
from campaigns.views.loaders import viewer_or_404
from campaigns.views.responses import public_page


@require_safe
def standings(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = viewer_or_404(request, slug)
    overview = Overview(viewer.campaign, request.GET.get("sort", ""), Limits(rows=None, grid=24))
    return public_page(request, viewer, "standings/page.html", "Standings", overview=overview)
