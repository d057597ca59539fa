"""A campaign's front page. Its data is lazy, so a cached fragment costs no query."""

from functools import cache

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.queries.campaign.overview import Overview
from campaigns.queries.history import chronicle
from campaigns.queries.photos import FrontPagePhotos
from campaigns.queries.seasons.front_page import FrontPage
from campaigns.views.fragments import cached_text
from campaigns.views.loaders import viewer_or_404
from campaigns.views.responses import public_page


@require_safe
def campaign(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = viewer_or_404(request, slug)
    overview = Overview(viewer.campaign, request.GET.get("sort", ""))
    front_page = FrontPage(viewer)
    return public_page(
        request,
        viewer,
        "campaign/overview.html",
        "Home",
        preview_title=viewer.campaign.name,
        overview=overview,
        description=cached_text(f"campaign_description:{viewer.campaign.stamp}", lambda: overview.description),
        news=cache(lambda: chronicle.latest_news(viewer.campaign.pk)),
        headlines=lambda: front_page.headlines(overview.families.names),
        front_photos=FrontPagePhotos(viewer.campaign),
        seasons=front_page.seasons,
    )
