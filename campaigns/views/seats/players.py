"""The list of players, and adding and inviting them."""

from collections.abc import Sequence

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns.access import Viewer
from campaigns.actions.seats import links
from campaigns.actions.seats.players import add_players
from campaigns.forms.seats.name_list import CheckedNamesForm, ListForm
from campaigns.importers.player_names import PastedNames
from campaigns.models import Link, Seat
from campaigns.pictures.qr import qr_svg
from campaigns.queries.campaign.desk import members
from campaigns.rules.refusal import refusal
from campaigns.rules.words import folded, listed
from campaigns.views.loaders import organizer_or_404, seat_or_404
from campaigns.views.responses import absolute, get_or_post, page, posted, refusals_flashed, refusals_shown_on


def show_links(request: HttpRequest, viewer: Viewer, minted: Sequence[tuple[Seat | None, str]]) -> HttpResponse:
    urls = [(seat, absolute(request, reverse("link", args=[token]))) for seat, token in minted]
    cards = [(seat, url, qr_svg(url, f"QR code for {seat.name if seat else 'joining'}")) for seat, url in urls]
    return page(request, viewer, "seats/links.html", tab="desk", cards=cards, joining=bool(minted and not minted[0][0]))


@get_or_post
def players(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    if request.POST.get("do") == "add":
        return _add(request, viewer)
    form = ListForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_shown_on(form):
            return _check(request, viewer, form.read())
    context = {
        "members": members(viewer.campaign),
        "joining": viewer.campaign.links.filter(kind=Link.Kind.JOIN).exists(),
    }
    return page(request, viewer, "seats/players.html", tab="desk", form=form, **context)


def _check(request: HttpRequest, viewer: Viewer, reading: PastedNames) -> HttpResponse:
    """Those who are seated already are left out, so that a sheet can be pasted again when it has grown."""
    seated = {folded(name) for name in viewer.campaign.seats.values_list("name", flat=True)}
    known = [name for name in reading.names if folded(name) in seated]
    newcomers = [name for name in reading.names if folded(name) not in seated]
    if not newcomers:
        advice = "For another player of that name, add a surname or an initial."
        raise refusal("twin-name", f"Already in the campaign: {listed(known)}. {advice}")
    form = CheckedNamesForm.of(newcomers)
    return _names_page(request, viewer, form, known=listed(known), passed_over=reading.passed_over)


def _add(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = CheckedNamesForm(request.POST)
    if form.is_valid():
        with refusals_shown_on(form):
            with transaction.atomic():
                seats = add_players(by=viewer, names=form.names, honor=form.cleaned_data["honor"] or 0)
                minted = links.invite(by=viewer, seats=seats)
            return show_links(request, viewer, minted)
    return _names_page(request, viewer, form)


def _names_page(request: HttpRequest, viewer: Viewer, form: CheckedNamesForm, **context: object) -> HttpResponse:
    return page(request, viewer, "seats/check_names.html", title="Check the names", tab="desk", form=form, **context)


@require_POST
def invite(request: HttpRequest, slug: str, number: int | None = None) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    with refusals_flashed(request):
        seats = None if number is None else [seat_or_404(viewer, number)]
        return show_links(request, viewer, links.invite(by=viewer, seats=seats))
    return redirect("players", slug)


@require_POST
def open_joining(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    with refusals_flashed(request):
        return show_links(request, viewer, [(None, links.open_joining(by=viewer))])
    return redirect("players", slug)


@require_POST
def close_joining(request: HttpRequest, slug: str) -> HttpResponse:
    links.close_joining(by=organizer_or_404(request, slug))
    return redirect("players", slug)
