"""The pages that tell a campaign's story."""

from django.http import HttpRequest, HttpResponse

from campaigns.queries.standings import standings
from campaigns.views.loaders import viewer_or_404, warlord_or_404
from campaigns.views.pages import page


def campaign(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = viewer_or_404(request, slug)
    return page(request, viewer, "histories/campaign.html", title="Home", table=standings(viewer.campaign))


def warlord(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = viewer_or_404(request, slug)
    found = warlord_or_404(viewer, number)
    return page(request, viewer, "histories/warlord.html", title=found.name, warlord=found)


def chronicle(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = viewer_or_404(request, slug)
    entries = viewer.campaign.chronicle.order_by("-pk")[:50]
    return page(request, viewer, "histories/chronicle.html", title="Chronicle", tab="chronicle", entries=entries)
