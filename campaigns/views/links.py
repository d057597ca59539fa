"""Opening an invitation. It shows a button, so that a chat's preview cannot spend it."""

from allauth.core import ratelimit
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns.actions import links
from campaigns.forms.base import Form
from campaigns.forms.people import JoinForm
from campaigns.models import Link, Seat
from campaigns.views.loaders import account
from campaigns.views.pages import get_or_post, posted, refusals_shown_on


@get_or_post
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    return ratelimit.consume_or_429(request, action="join") or _invitation(request, token)


def _invitation(request: HttpRequest, token: str) -> HttpResponse:
    browser = request.META.get("CSRF_COOKIE")
    retry = f"{token} {browser}" if browser else ""
    link = links.find(token) or links.find(retry)
    if not link or not link.campaign or link.kind not in (Link.Kind.SEAT, Link.Kind.JOIN, Link.Kind.RETRY):
        return render(request, "home/spent.html", status=404)
    form = (Form if link.seat else JoinForm)(posted(request))
    if form.is_valid():
        with refusals_shown_on(form):
            seat = links.take_seat(link=link, user=account(request), retry=retry, **form.cleaned_data)
            login(request, seat.user)
            return _first_page(seat)
    return render(request, "home/invitation.html", {"form": form, "link": link})


def _first_page(seat: Seat) -> HttpResponse:
    if seat.plays and seat.campaign.is_running and not seat.warlords.exists():
        return redirect("create_warlord", seat.campaign.slug, seat.number)
    return redirect(seat.campaign)
