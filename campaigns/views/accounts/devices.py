"""Signing in another device of one's own, by a link."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns.actions.accounts import credentials
from campaigns.actions.seats import links
from campaigns.models import Link, User
from campaigns.paths import absolute
from campaigns.pictures.qr import qr_svg
from campaigns.rules.words import counted
from campaigns.views.accounts.overview import own_account
from campaigns.views.accounts.signing_in import displaced_by, show_new_key, sign_in

_MOST_SEATS_SHOWN = 5


@own_account
def offer(request: HttpRequest, user: User) -> HttpResponse:
    if request.method != "POST":
        return redirect("account")
    token = credentials.offer_device(user=user)
    url = absolute(request, reverse("device_link", args=[token]))
    context = {
        "title": "Link another device",
        "url": url,
        "qr": qr_svg(url, "QR code of the link"),
        "minutes": credentials.DEVICE_MINUTES,
    }
    return render(request, "accounts/device_offer.html", context)


def accept(request: HttpRequest, token: str) -> HttpResponse:
    link = links.find(token)
    if not link or link.kind != Link.Kind.DEVICE or not link.user:
        raise Http404
    if request.method == "POST":
        sign_in(request, credentials.spend_device_link(link=link))
        messages.success(request, "This device is now signed in.")
        return redirect("home")
    context = {
        "title": "Sign in on this device",
        "button": "Sign in here",
        "seats": link.user.seats.select_related("campaign").order_by("-pk")[:_MOST_SEATS_SHOWN],
        "displaced": displaced_by(request, link.user),
    }
    return render(request, "accounts/device_accept.html", context)


@require_POST
@own_account
def sign_out_others(request: HttpRequest, user: User) -> HttpResponse:
    count = credentials.sign_out_others(user=user, own_session=request.session.session_key)
    devices = counted(count, "other device")
    outcome = f"You are signed out on {devices}." if count else "No other device was signed in."
    messages.success(request, f"{outcome} Your calendar links have stopped working.")
    if not user.has_usable_password():
        show_new_key(request, user)
    return redirect("account")
