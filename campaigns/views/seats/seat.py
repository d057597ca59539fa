"""The page of each seat, and what can be done to one."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from campaigns.access import Viewer
from campaigns.actions.seats import deletion, players
from campaigns.actions.seats.status import reissue_seat, set_status
from campaigns.forms.base import Form
from campaigns.forms.seats.seat import NameForm, OfficeForm, ReissueForm, StatusForm
from campaigns.models import Seat
from campaigns.paths import path_to
from campaigns.queries import obstacles
from campaigns.queries.seats.history import to_delete_seat
from campaigns.views.loaders import member_or_404, organizer_or_404, seat_or_404
from campaigns.views.obstacles import turned_away
from campaigns.views.responses import form_page, get_or_post, page, posted
from campaigns.views.seats.captions import page_caption
from campaigns.views.seats.link_cards import show_seat_links
from campaigns.views.seats.menu import may_remove, seat_menu


def _viewer_and_seat(request: HttpRequest, slug: str, number: int) -> tuple[Viewer, Seat]:
    """A player may open his own seat, and an organizer any."""
    viewer = member_or_404(request, slug)
    if viewer.member().number != number:
        viewer.organizer()  # Raises PermissionDenied for anyone else.
    return viewer, seat_or_404(viewer, number)


@require_safe
def seat_page(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer, seat = _viewer_and_seat(request, slug, number)
    warlord = seat.warlords.filter(heads_line=True).first()
    is_own = viewer.holds(seat.pk)
    return page(
        request,
        viewer,
        "seats/seat.html",
        seat=seat,
        warlord=warlord,
        caption=page_caption(seat, is_own=is_own),
        may_return=is_own and seat.status != Seat.Status.ACTIVE,
        tasks=seat_menu(viewer, seat, warlord),
    )


@get_or_post
def rename(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer, seat = _viewer_and_seat(request, slug, number)
    form = NameForm(posted(request), initial={"name": seat.name})
    return form_page(
        request,
        viewer,
        form,
        lambda: players.rename_seat(by=viewer, seat=seat, **form.cleaned_data),
        back=path_to("seat", slug, number),
        title=f"Rename {seat.name}",
        button="Rename",
    )


@get_or_post
def status(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer, seat = _viewer_and_seat(request, slug, number)
    if answer := turned_away(request, obstacles.to_play(viewer.campaign), viewer.campaign):
        return answer
    form = StatusForm(posted(request), seat, may_remove=may_remove(viewer, seat))
    return form_page(
        request,
        viewer,
        form,
        lambda: set_status(by=viewer, seat=seat, status=Seat.Status(form.cleaned_data["status"])),
        back=path_to("seat", slug, number),
        title=f"Rest, retire or return: {seat.name}",
        intro="Whichever you choose, the warlord’s history stays.",
        button="Save",
    )


@get_or_post
def office(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    seat = seat_or_404(viewer, number)
    back = path_to("seat", slug, number)
    if answer := turned_away(request, obstacles.to_set_organizer(viewer, seat), back):
        return answer
    form = OfficeForm(posted(request), initial={"is_organizer": seat.is_organizer})
    return form_page(
        request,
        viewer,
        form,
        lambda: players.set_organizer(by=viewer, seat=seat, **form.cleaned_data),
        back=back,
        title=f"Is {seat.name} an organizer?",
        intro="An organizer can do all that you can. No organizer can read sealed orders.",
        button="Save",
    )


@get_or_post
def reissue(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    seat = seat_or_404(viewer, number)
    back = path_to("seat", slug, number)
    if answer := turned_away(request, obstacles.to_reissue(viewer, seat), back):
        return answer
    form = ReissueForm(posted(request), initial={"tenure": seat.tenure})

    def act() -> HttpResponse:
        token = reissue_seat(by=viewer, seat=seat, **form.cleaned_data)
        return show_seat_links(request, viewer, [(seat, token)])

    intro = (
        "This makes a new invitation, for a lost phone or for someone taking over. "
        "Whoever plays this warlord now is shut out, and the chronicle says so. "
        "Sealed orders still count, but the new player cannot read them. Unsealed orders are lost."
    )
    if seat.is_organizer:
        intro += " The new player will not be an organizer, unless you then make them one."
    title = f"Replace {seat.name}"
    return form_page(request, viewer, form, act, back=back, title=title, intro=intro, button="Replace the player")


@get_or_post
def delete(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    seat = seat_or_404(viewer, number)
    back = path_to("seat", slug, number)
    if answer := turned_away(request, to_delete_seat(seat), back):
        return answer

    def act() -> HttpResponse:
        deletion.delete_seat(by=viewer, seat=seat)
        messages.success(request, f"{seat.name} has been deleted.")
        return redirect("players", slug)

    loss = "Their invitation stops working" if seat.user_id is None else "They lose their place in the campaign"
    photos = "Any photos that they added, or of their warlord, are deleted. " if viewer.campaign.has_photos else ""
    return form_page(
        request,
        viewer,
        Form(posted(request)),
        act,
        back=back,
        title=f"Delete {seat.name}?",
        intro=f"{loss}, and the name and any warlord leave the chronicle. {photos}It cannot be undone.",
        button="Delete the player",
    )
