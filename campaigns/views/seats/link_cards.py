"""The page that shows new invitation links, each with its QR code."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from campaigns.access import Viewer
from campaigns.models import Seat
from campaigns.paths import absolute, links_are_local, path_to
from campaigns.pictures.qr import qr_svg
from campaigns.views.responses import page


@dataclass(frozen=True)
class LinkCard:
    label: str
    url: str
    qr: str


def show_seat_links(request: HttpRequest, viewer: Viewer, invitations: Iterable[tuple[Seat, str]]) -> HttpResponse:
    cards = [
        _card(request, token, label=f"Link for {seat.name}", qr_label=f"QR code for {seat.name}")
        for seat, token in invitations
    ]
    intro = "Send each player their own link, or let them scan its code. It works once."
    return _cards_page(request, viewer, cards, heading="Invitations", intro=intro)


def show_join_link(request: HttpRequest, viewer: Viewer, token: str) -> HttpResponse:
    card = _card(request, token, label="Join link", qr_label="QR code for joining")
    intro = "Anyone who opens it can join, until you close it."
    return _cards_page(request, viewer, [card], heading="The join link", intro=intro)


def _card(request: HttpRequest, token: str, *, label: str, qr_label: str) -> LinkCard:
    url = absolute(request, reverse("link", args=[token]))
    return LinkCard(label=label, url=url, qr=qr_svg(url, qr_label))


def _cards_page(
    request: HttpRequest, viewer: Viewer, cards: list[LinkCard], *, heading: str, intro: str
) -> HttpResponse:
    return page(
        request,
        viewer,
        "seats/links.html",
        tab="desk",
        heading=heading,
        intro=intro,
        cards=cards,
        is_local=links_are_local(request),
        players_url=path_to("players", viewer.campaign.slug),
    )
