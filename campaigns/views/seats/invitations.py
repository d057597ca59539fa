"""Opening an invitation. It shows a button, so that a chat's preview cannot spend it."""

from allauth.core import ratelimit
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns import ambient
from campaigns.actions.seats import links
from campaigns.forms.base import Form
from campaigns.forms.seats.seat import JoinForm
from campaigns.models import Link, Seat, SeatRequest
from campaigns.queries.seats.requests import own_request
from campaigns.rules.refusal import Refusal
from campaigns.views.accounts.signing_in import browser_secret, welcome
from campaigns.views.loaders import account
from campaigns.views.responses import get_or_post, posted, refusals_shown_on


@get_or_post
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    return ratelimit.consume_or_429(request, action="join") or _invitation(request, token)


def _invitation(request: HttpRequest, token: str) -> HttpResponse:
    browser = browser_secret(request)
    retry = f"{token} {browser}" if browser else ""
    link = links.find_invitation(retry) or links.find_invitation(token)
    if held := held_seat(request, link):
        return render(request, "seats/seated.html", {"seat": held})
    context = {"link": link, "token": token, "asked": asked_from_here(request, link)}
    if not link or link.kind == Link.Kind.SPENT:
        return render(request, "seats/spent_link.html", context, status=404)
    form = (Form if link.seat else JoinForm)(posted(request))
    if form.is_valid():
        with refusals_shown_on(form):
            try:
                seat = links.take_seat(link=link, user=account(request), retry=retry, **form.cleaned_data)
                return seated(request, seat)
            except Refusal as refused:
                # A seat that already has his name is most likely his own.
                if refused.code != "twin-name":
                    raise
                context["twin"] = form.cleaned_data["name"]
    return render(request, "seats/invitation.html", {"form": form, **context})


def held_seat(request: HttpRequest, link: Link | None) -> Seat | None:
    """This browser's seat in the link's campaign."""
    user = account(request)
    return user.seats.filter(campaign=link.campaign).first() if user and link else None


def asked_from_here(request: HttpRequest, link: Link | None) -> SeatRequest | None:
    return own_request(link.campaign.slug, browser_secret(request), ambient.now()) if link and link.campaign else None


def seated(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Sign in the seat's new holder, and take him to his first page."""
    assert seat.user
    welcome(request, seat.user)
    if seat.plays and seat.campaign.is_running and not seat.warlords.exists():
        return redirect("create_warlord", seat.campaign.slug, seat.number)
    return redirect(seat.campaign)
