"""The page of each seat, and what can be done to one."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaigns.access import Viewer
from campaigns.actions.seats import deletion, players
from campaigns.actions.seats.status import reissue_seat, set_status
from campaigns.forms.base import Form
from campaigns.forms.seats.seat import NameForm, OfficeForm, ReissueForm, StatusForm
from campaigns.models import Seat
from campaigns.queries import obstacles
from campaigns.queries.seats.history import to_delete_seat
from campaigns.views.loaders import member_or_404, organizer_or_404, seat_or_404
from campaigns.views.obstacles import turned_away
from campaigns.views.responses import form_page, get_or_post, page, posted
from campaigns.views.seats.players import show_links


def _own_or_organizer(request: HttpRequest, slug: str, number: int) -> tuple[Viewer, Seat]:
    viewer = member_or_404(request, slug)
    if viewer.member().number != number:
        viewer.organizer()
    return viewer, seat_or_404(viewer, number)


@require_safe
def seat_page(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer, seat = _own_or_organizer(request, slug, number)
    context = {"warlord": seat.warlords.filter(heads_line=True).first(), "may_manage": viewer.may_manage(seat)}
    context["may_delete"] = viewer.is_organizer and not to_delete_seat(seat)
    return page(request, viewer, "seats/seat.html", seat=seat, own=viewer.holds(seat.pk), **context)


@get_or_post
def rename(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer, seat = _own_or_organizer(request, slug, number)
    form = NameForm(posted(request), initial={"name": seat.name})
    return form_page(
        request,
        viewer,
        form,
        lambda: players.rename_seat(by=viewer, seat=seat, **form.cleaned_data),
        back=f"/c/{slug}/p/{number}/",
        title=f"Rename {seat.name}",
        button="Rename",
    )


@get_or_post
def status(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer, seat = _own_or_organizer(request, slug, number)
    if answer := turned_away(request, obstacles.to_play(viewer.campaign), viewer.campaign):
        return answer
    form = StatusForm(posted(request), seat, may_remove=viewer.is_organizer and not viewer.holds(seat.pk))
    return form_page(
        request,
        viewer,
        form,
        lambda: set_status(by=viewer, seat=seat, status=Seat.Status(form.cleaned_data["status"])),
        back=f"/c/{slug}/p/{number}/",
        title=f"Rest, retire or return: {seat.name}",
        intro="Whichever you choose, the warlord’s history stays.",
        button="Save",
    )


@get_or_post
def office(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    seat = seat_or_404(viewer, number)
    if answer := turned_away(request, obstacles.to_change_office(viewer, seat), reverse("seat", args=[slug, number])):
        return answer
    form = OfficeForm(posted(request), initial={"is_organizer": seat.is_organizer})
    return form_page(
        request,
        viewer,
        form,
        lambda: players.set_organizer(by=viewer, seat=seat, **form.cleaned_data),
        back=f"/c/{slug}/p/{number}/",
        title=f"Is {seat.name} an organizer?",
        intro="An organizer has all your powers. None of them can read sealed orders.",
        button="Save",
    )


@get_or_post
def reissue(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    seat = seat_or_404(viewer, number)
    if answer := turned_away(request, obstacles.to_reissue(viewer, seat), reverse("seat", args=[slug, number])):
        return answer
    form = ReissueForm(posted(request), initial={"tenure": seat.tenure})
    powers = " The new holder will not be an organizer, unless you then make him one." if seat.is_organizer else ""
    return form_page(
        request,
        viewer,
        form,
        lambda: show_links(request, viewer, [(seat, reissue_seat(by=viewer, seat=seat, **form.cleaned_data))]),
        back=f"/c/{slug}/p/{number}/",
        title=f"Reissue the seat of {seat.name}",
        intro=(
            "For a lost phone, or a new player. Whoever holds the seat loses it, and the chronicle says so. "
            f"Sealed orders stand but cannot be read by the new holder. Drafts are dropped.{powers}"
        ),
        button="Reissue it",
    )


@get_or_post
def delete(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    seat = seat_or_404(viewer, number)
    back = reverse("seat", args=[slug, number])
    if answer := turned_away(request, to_delete_seat(seat), back):
        return answer

    def act() -> HttpResponse:
        deletion.delete_seat(by=viewer, seat=seat)
        messages.success(request, f"The seat of {seat.name} has been deleted.")
        return redirect("players", slug)

    holder = "Its links stop working" if seat.user_id is None else "Its holder loses his place in the campaign"
    intro = f"{holder}, and the name and any warlord leave the chronicle. It cannot be undone."
    words = {"title": f"Delete the seat of {seat.name}?", "intro": intro, "button": "Delete it"}
    return form_page(request, viewer, Form(posted(request)), act, back=back, **words)
