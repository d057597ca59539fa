"""The list of players, and adding and inviting them."""

from dataclasses import dataclass

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns.access import Viewer
from campaigns.actions.seats import links
from campaigns.actions.seats.players import add_players
from campaigns.forms.seats.name_list import CheckedNamesForm, NameListForm
from campaigns.importers.player_names import PastedNames
from campaigns.models import Link, Seat
from campaigns.queries.seats.members import members
from campaigns.rules.refusal import refusal
from campaigns.rules.words import folded, listed
from campaigns.views.loaders import organizer_or_404, seat_or_404
from campaigns.views.responses import get_or_post, page, posted, refusals_flashed, refusals_shown_on
from campaigns.views.seats.captions import list_caption
from campaigns.views.seats.link_cards import show_join_link, show_seat_links
from campaigns.views.uploads import count_upload

_MOST_SKIPPED_LINES_SHOWN = 30


@dataclass(frozen=True)
class ListedPlayer:
    seat: Seat
    caption: str


@get_or_post
def players(request: HttpRequest, slug: str) -> HttpResponse:
    """The list. Adding to it takes two posts: the first reads the names, and the second saves them as checked."""
    viewer = organizer_or_404(request, slug)
    if request.POST.get("do") == "add":
        return _add_checked_names(request, viewer)
    form = NameListForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_shown_on(form):
            if request.FILES:
                count_upload(request)
            return _offer_names_to_check(request, viewer, form.read())
    context = {
        "players": [
            ListedPlayer(member.seat, list_caption(member.seat, member.warlord)) for member in members(viewer.campaign)
        ],
        "join_link_is_open": viewer.campaign.links.filter(kind=Link.Kind.JOIN).exists(),
    }
    return page(request, viewer, "seats/players.html", tab="desk", form=form, **context)


def _offer_names_to_check(request: HttpRequest, viewer: Viewer, pasted: PastedNames) -> HttpResponse:
    """Those who are seated already are left out, so that a sheet can be pasted again when it has grown."""
    seated = {folded(name) for name in viewer.campaign.seats.values_list("name", flat=True)}
    already_seated = [name for name in pasted.names if folded(name) in seated]
    newcomers = [name for name in pasted.names if folded(name) not in seated]
    if not newcomers:
        advice = "For another player of that name, add a surname or an initial."
        raise refusal("twin-name", f"Already in the campaign: {listed(already_seated)}. {advice}")
    return _names_page(
        request,
        viewer,
        CheckedNamesForm.of(newcomers),
        already_seated=listed(already_seated),
        skipped_lines=pasted.passed_over[:_MOST_SKIPPED_LINES_SHOWN],
        more_skipped=len(pasted.passed_over[_MOST_SKIPPED_LINES_SHOWN:]),
    )


def _add_checked_names(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = CheckedNamesForm(request.POST)
    if form.is_valid():
        with refusals_shown_on(form):
            with transaction.atomic():
                seats = add_players(by=viewer, names=form.names, honor=form.cleaned_data["honor"] or 0)
                invitations = links.invite(by=viewer, seats=seats)
            return show_seat_links(request, viewer, invitations)
    return _names_page(request, viewer, form)


def _names_page(request: HttpRequest, viewer: Viewer, form: CheckedNamesForm, **context: object) -> HttpResponse:
    return page(request, viewer, "seats/check_names.html", title="Check the names", tab="desk", form=form, **context)


@require_POST
def invite(request: HttpRequest, slug: str, number: int | None = None) -> HttpResponse:
    """Make a link to one seat or, with no `number`, to each unclaimed seat."""
    viewer = organizer_or_404(request, slug)
    with refusals_flashed(request):
        seats = None if number is None else [seat_or_404(viewer, number)]
        return show_seat_links(request, viewer, links.invite(by=viewer, seats=seats))
    return redirect("players", slug)


@require_POST
def open_joining(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    with refusals_flashed(request):
        return show_join_link(request, viewer, links.open_joining(by=viewer))
    return redirect("players", slug)


@require_POST
def close_joining(request: HttpRequest, slug: str) -> HttpResponse:
    links.close_joining(by=organizer_or_404(request, slug))
    return redirect("players", slug)
