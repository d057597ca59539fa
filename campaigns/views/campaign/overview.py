"""A campaign's front page. Its data is lazy, so a cached fragment costs no query."""

from functools import cache

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.queries.campaign.overview import Overview
from campaigns.queries.history import chronicle as chronicles
from campaigns.views.loaders import viewer_or_404
from campaigns.views.responses import public_page


@require_safe
def campaign(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = viewer_or_404(request, slug)
    found = viewer.campaign
    annals = Overview(found, request.GET.get("sort", ""))
    news, headlines = cache(lambda: chronicles.latest_news(found.pk)), cache(lambda: chronicles.headlines(found))
    return public_page(request, viewer, "campaign/overview.html", "Home", annals=annals, news=news, headlines=headlines)
