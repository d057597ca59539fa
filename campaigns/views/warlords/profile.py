"""A warlord's page."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.queries.warlords.profile import WarlordProfile
from campaigns.views.loaders import viewer_or_404, warlord_or_404
from campaigns.views.responses import public_page


@require_safe
def warlord(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = viewer_or_404(request, slug)
    found = warlord_or_404(viewer, number)
    life = WarlordProfile(viewer.campaign, found, whole="whole" in request.GET)
    powers = {"manages": viewer.may_manage(found.seat), "owns": viewer.holds(found.seat_id)}
    return public_page(request, viewer, "warlords/profile.html", found.name, warlord=found, life=life, **powers)
