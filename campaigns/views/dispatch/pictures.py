"""PNG pictures, for those who may read their campaign."""

import threading
from collections.abc import Callable

from django.core.cache import caches
from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response
from django.views.decorators.http import require_safe

from campaigns.models import Campaign
from campaigns.pictures.cards.png import card_png
from campaigns.queries.dispatch.cards import battle_card, dispatch_card, warlord_card
from campaigns.rules.orders.seal import fingerprint
from campaigns.views.dispatch.page import require_round
from campaigns.views.fragments import cached_text
from campaigns.views.loaders import fight_or_404, viewer_or_404, warlord_or_404
from campaigns.views.site.errors import download_must_wait

# The reader's browser asks each time whether its copy is still good. No shared cache may keep one.
_CACHING = "private, no-cache"
# Of a worker's four threads, one may draw and two may wait to.
_places = threading.BoundedSemaphore(3)
_turn = threading.Lock()


@require_safe
def dispatch_picture(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    campaign = viewer_or_404(request, slug).campaign
    require_round(campaign, number)
    return _picture(request, campaign, f"round-{number}", lambda: dispatch_card(campaign, number))


@require_safe
def battle_picture(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = viewer_or_404(request, slug)
    return _picture(request, viewer.campaign, f"battle-{number}", lambda: battle_card(fight_or_404(viewer, number)))


@require_safe
def warlord_picture(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = viewer_or_404(request, slug)
    return _picture(request, viewer.campaign, f"warlord-{number}", lambda: warlord_card(warlord_or_404(viewer, number)))


def _picture(request: HttpRequest, campaign: Campaign, name: str, lay_out: Callable[[], str]) -> HttpResponse:
    """The layout is kept under the campaign's stamp. The PNG is kept under the layout, so it outlasts other news."""
    svg = cached_text(f"card:{campaign.stamp}:{name}", lay_out)() or ""
    digest = fingerprint(svg)
    etag = f'"{digest}"'
    response = get_conditional_response(request, etag=etag)
    if not response:
        drawn = _drawn(svg, f"png:{digest}")
        if not drawn:
            return download_must_wait(request)
        response = HttpResponse(drawn, content_type="image/png")
        response["Content-Disposition"] = f'inline; filename="{campaign.slug}-{name}.png"'
    response["ETag"] = etag
    response["Cache-Control"] = _CACHING
    return response


def _drawn(svg: str, key: str) -> bytes | None:
    """None if it has yet to be drawn, and too many are waiting already."""
    cache = caches["template_fragments"]
    drawn: bytes | None = cache.get(key)
    if drawn or not _places.acquire(blocking=False):
        return drawn
    try:
        with _turn:
            return cache.get_or_set(key, lambda: card_png(svg), timeout=None)
    finally:
        _places.release()
