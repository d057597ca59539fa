"""A warlord's page."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.queries.seasons.series import career
from campaigns.queries.warlords.profile import WarlordProfile
from campaigns.views.fragments import cached_text
from campaigns.views.loaders import viewer_or_404, warlord_or_404
from campaigns.views.responses import public_page


@require_safe
def warlord(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = viewer_or_404(request, slug)
    shown = warlord_or_404(viewer, number)
    profile = WarlordProfile(viewer.campaign, shown, whole="whole" in request.GET)
    manages = viewer.may_manage(shown.seat)
    owns = viewer.holds(shown.seat_id)
    is_editable = manages and shown.heads_line and viewer.campaign.is_running
    return public_page(
        request,
        viewer,
        "warlords/profile.html",
        shown.name,
        warlord=shown,
        profile=profile,
        description=cached_text(f"warlord_description:{viewer.campaign.stamp}:{number}", lambda: profile.description),
        career=career(viewer, shown.seat),
        manages=manages,
        owns=owns,
        offers_pronoun=(owns or viewer.is_organizer) and not is_editable,
    )
