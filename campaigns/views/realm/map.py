"""The map, and a fief's page."""

from functools import cache

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from campaigns.access import Viewer
from campaigns.queries.realm import drawing
from campaigns.queries.realm.fiefs import FiefPage
from campaigns.queries.realm.map import RealmMap
from campaigns.views.loaders import viewer_or_404
from campaigns.views.responses import public_page


@require_safe
def realm_map(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = viewer_or_404(request, slug)
    campaign = viewer.campaign
    if not campaign.has_map:
        messages.info(request, "This campaign has no map. An organizer can turn it on in the settings.")
        return redirect(campaign)
    rounds = range(campaign.round_number + 1)
    asked = request.GET.get("round", "")
    round_number = {str(number): number for number in rounds}.get(asked)
    shown = RealmMap(campaign, round_number)
    return public_page(
        request,
        viewer,
        "realm/map.html",
        "The realm",
        tab="map",
        map=shown,
        rounds=rounds,
        no_such_round=bool(asked) and round_number is None,
        draw_obstacle=cache(lambda: drawing.to_have_map(campaign)),
    )


@require_safe
def fief(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = viewer_or_404(request, slug)
    shown = fief_or_404(viewer, number)
    if not shown:
        return redirect("map", slug)
    return public_page(request, viewer, "realm/fief.html", shown.name, tab="map", fief=shown)


def fief_or_404(viewer: Viewer, number: int) -> FiefPage | None:
    """None if there is no realm, in which case the map's page says why."""
    shown = RealmMap(viewer.campaign)
    if not shown.realm:
        return None
    if number not in shown.holdings:
        raise Http404
    return FiefPage(shown, number)
