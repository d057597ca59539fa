"""“We’re playing now”: picking an opponent or showing him a code, and the page that the code opens."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from campaigns import ambient
from campaigns.access import Viewer
from campaigns.actions.rounds.pickups import play_now as start_battle
from campaigns.forms.rounds import PickupPollForm
from campaigns.models import Seat
from campaigns.paths import absolute, path_to
from campaigns.pictures.qr import qr_svg
from campaigns.queries.rounds import pickups
from campaigns.rules.refusal import Refusal
from campaigns.views.loaders import member_or_404, seat_or_404
from campaigns.views.obstacles import turned_away
from campaigns.views.responses import get_or_post, page


@require_safe
def play_now(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = member_or_404(request, slug)
    seat = viewer.member()
    obstacle = pickups.obstacle_to_playing(viewer, has_warlord=seat.warlords.exists())
    if answer := turned_away(request, obstacle, viewer.campaign):
        return answer
    address = absolute(request, path_to("play_with", slug, seat.number))
    link = f"{address}?code={pickups.code_of(seat, ambient.now())}"
    return page(
        request,
        viewer,
        "rounds/play_now.html",
        title="We’re playing now",
        tab="battles",
        opponents=pickups.opponents(viewer),
        link=link,
        qr=qr_svg(link, f"QR code to play {seat.name}"),
        last_pickup=pickups.last_pickup(seat),
    )


@require_safe
def poll(request: HttpRequest, slug: str) -> HttpResponse:
    """Takes him to a pickup game that has begun since his page was drawn."""
    viewer = member_or_404(request, slug)
    form = PickupPollForm(request.GET)
    latest = pickups.last_pickup_in_play(viewer.member())
    if form.is_valid() and latest > form.cleaned_data["after"]:
        return HttpResponseClientRedirect(path_to("battle", slug, latest))
    return HttpResponse(status=204)


@get_or_post
def play_with(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = member_or_404(request, slug)
    rival = seat_or_404(viewer, number)
    if request.method == "POST":
        return _start(request, viewer, rival)
    if answer := turned_away(request, pickups.obstacle_to_playing_with(viewer, rival), viewer.campaign):
        return answer
    opponent = pickups.opponent_in(viewer, rival)
    if opponent.ahead and not opponent.is_asking:
        return redirect(opponent.ahead.battle)
    code = request.GET.get("code", "")
    has_code = pickups.is_code_of(rival, code, ambient.now())
    return page(
        request,
        viewer,
        "rounds/play_with.html",
        title=f"Play {rival.name} now?",
        tab="battles",
        opponent=opponent,
        code=code if has_code else "",
        is_asked=has_code or opponent.is_asking,
    )


def _start(request: HttpRequest, viewer: Viewer, rival: Seat) -> HttpResponse:
    try:
        return redirect(start_battle(by=viewer, rival=rival, code=request.POST.get("code", "")))
    except Refusal as refused:
        messages.error(request, str(refused))
        return redirect(viewer.campaign)
