"""The page on which a solo campaign ends."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from campaigns.actions.campaign.ending import reopen_campaign
from campaigns.actions.solo import conquest
from campaigns.queries.solo.contest import Contest, last_result
from campaigns.queries.solo.victory import Victory
from campaigns.views.loaders import organizer_or_404, viewer_or_404
from campaigns.views.responses import public_page


@require_safe
def victory(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = viewer_or_404(request, slug)
    contest = Contest(viewer.campaign)
    if not contest.victor:
        return redirect(viewer.campaign)
    won = Victory(viewer, contest, contest.victor)
    return public_page(request, viewer, "solo/victory.html", won.headline, victory=won, contest=contest)


@require_POST
def play_on(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    conquest.play_on(by=viewer)
    return redirect(viewer.campaign)


@require_POST
def correct_victory(request: HttpRequest, slug: str) -> HttpResponse:
    """Reopen the campaign at his last result. If the victor still holds half the realm afterwards, it ends again."""
    viewer = organizer_or_404(request, slug)
    battle = last_result(viewer.member())
    if not (battle and Contest(viewer.campaign).conqueror):
        return redirect(viewer.campaign)
    reopen_campaign(by=viewer)
    return redirect("amend", slug, battle.number)
