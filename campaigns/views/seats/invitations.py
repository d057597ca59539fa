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
    # A secret of this link and this browser. If the answer is lost, sending the form again gives the same seat.
    retry = f"{token} {browser}" if browser else ""
    link = links.find_invitation(retry) or links.find_invitation(token)
    if held := held_seat(request, link):
        return render(request, "seats/seated.html", {"seat": held})
    context = {"link": link, "token": token, "seat_request": own_seat_request(request, link)}
    if not link or link.kind == Link.Kind.SPENT:
        return render(request, "seats/spent_link.html", context, status=404)
    # A link to a particular seat already knows the player's name.
    form = Form(posted(request)) if link.seat else JoinForm(posted(request))
    if form.is_valid():
        with refusals_shown_on(form):
            try:
                seat = links.take_seat(link=link, user=account(request), retry=retry, **form.cleaned_data)
                return enter_seat(request, seat)
            except Refusal as refused:
                # A seat that already has his name is most likely his own.
                if refused.code != "twin-name":
                    raise
                context["taken_name"] = form.cleaned_data["name"]
    return render(request, "seats/invitation.html", {"form": form, **context})


def held_seat(request: HttpRequest, link: Link | None) -> Seat | None:
    """This browser's seat in the link's campaign."""
    user = account(request)
    if not user or not link:
        return None
    return user.seats.filter(campaign=link.campaign).first()


def own_seat_request(request: HttpRequest, link: Link | None) -> SeatRequest | None:
    """This browser's request to be let back into the link's campaign."""
    if not link or not link.campaign:
        return None
    return own_request(link.campaign.slug, browser_secret(request), ambient.now())


def enter_seat(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Sign in the seat's new holder, and take him to his first page."""
    assert seat.user
    welcome(request, seat.user)
    if seat.plays and seat.campaign.is_running and not seat.warlords.exists():
        return redirect("create_warlord", seat.campaign.slug, seat.number)
    return redirect(seat.campaign)
