"""The organizer's pages for a map of one's own."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns.access import Viewer
from campaigns.actions.realm import own_map as actions
from campaigns.forms.base import VersionForm
from campaigns.forms.own_map import FiefNamesForm, FiefPlaceForm, LateMapForm, MapPictureForm, PinNameForm
from campaigns.importers.pictures.limits import MAP_SIDE
from campaigns.models import MapDraft, Picture
from campaigns.paths import path_to
from campaigns.queries.pictures import picture_url
from campaigns.queries.realm import drawing, own_map
from campaigns.queries.realm.events import realm_of
from campaigns.rules.realm import placing
from campaigns.rules.realm.placing import Pin
from campaigns.rules.refusal import Problem
from campaigns.rules.words import counted, folded
from campaigns.views.loaders import organizer_or_404
from campaigns.views.obstacles import turned_away
from campaigns.views.pictures.intake import copies_of
from campaigns.views.responses import form_page, get_or_post, page, posted, refusals_flashed, refusals_shown_on

# In percent. A name that is nearer than this to a side of the picture runs away from that side.
_MARGIN = 15


@get_or_post
def upload(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    campaign = viewer.campaign
    draft = own_map.draft_of(campaign)
    if away := turned_away(request, own_map.to_prepare(campaign, draft), campaign):
        return away
    form = MapPictureForm(posted(request), request.FILES or None)

    def act() -> HttpResponse:
        actions.set_draft_picture(by=viewer, copies=copies_of(request, form.cleaned_data["picture"], MAP_SIDE))
        return redirect("own_map", slug)

    return form_page(
        request,
        viewer,
        form,
        act,
        back=path_to("own_map" if draft else "campaign", slug),
        template="pictures/upload_map.html",
        title="Change the picture" if draft else "Use a map of your own",
        button="Upload the picture",
        draft=draft,
        may_rework=not draft and not own_map.to_rework(campaign, drawing.stored_realm(campaign)),
    )


@require_POST
def rework(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    with refusals_flashed(request):
        actions.rework_map(by=viewer)
    return redirect("own_map", slug)


@get_or_post
def place(request: HttpRequest, slug: str) -> HttpResponse:
    """With `?move=NAME`, the next tap moves that fief."""
    viewer = organizer_or_404(request, slug)
    draft = own_map.draft_of(viewer.campaign)
    if not draft:
        return _sent_back(request, own_map.NO_DRAFT, viewer) if request.POST else redirect("upload_map", slug)
    if away := turned_away(request, own_map.to_edit_draft(viewer.campaign, draft), viewer.campaign):
        return away
    moving = next((pin for pin in draft.pins if pin.name == request.GET.get("move")), None)
    initial = moving._asdict() if moving else {"name": next(iter(draft.names), "")}
    form = FiefPlaceForm(posted(request), draft.picture, initial)
    return form_page(
        request,
        viewer,
        form,
        lambda: actions.place_fief(by=viewer, pin=form.pin, instead_of=moving.name if moving else ""),
        back=f"{path_to('own_map', slug)}#placing",
        template="pictures/place_fiefs.html",
        title="Place the fiefs",
        moving=moving,
        **_board(viewer, draft.picture, draft.pins, marked=moving or next(reversed(draft.pins), None)),
        **_progress(viewer, draft),
    )


@require_POST
def remove(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    form = PinNameForm(request.POST)
    if form.is_valid():
        with refusals_flashed(request):
            actions.remove_fief(by=viewer, name=form.cleaned_data["name"])
    return redirect("own_map", slug)


@get_or_post
def names(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    draft = own_map.draft_of(viewer.campaign)
    obstacle = own_map.to_edit_draft(viewer.campaign, draft)
    if obstacle or not draft:
        return _sent_back(request, obstacle, viewer)
    form = FiefNamesForm(posted(request), initial={"names": "\n".join(draft.names), "version": draft.stamp})
    return form_page(
        request,
        viewer,
        form,
        lambda: actions.list_names(by=viewer, **form.cleaned_data),
        back=path_to("own_map", slug),
        title="A list of names",
        intro="Type or paste the names of your fiefs. Each tap on the picture will then place the next one.",
        button="Save the list",
    )


@get_or_post
def use(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    draft = own_map.draft_of(viewer.campaign)
    obstacle = own_map.to_use_draft(viewer.campaign, draft)
    if obstacle or not draft:
        return _sent_back(request, obstacle, viewer)
    late = own_map.is_late(viewer.campaign)
    form = (LateMapForm if late else VersionForm)(posted(request), initial={"version": draft.stamp})

    def act() -> HttpResponse:
        actions.use_draft(by=viewer, version=form.cleaned_data["version"], knows_it_is_late=late)
        return redirect("map", slug)

    return form_page(
        request,
        viewer,
        form,
        act,
        back=path_to("own_map", slug),
        template="pictures/use_map.html",
        title="Use this map?",
        button="Use this map",
        late=late,
        **_progress(viewer, draft),
    )


@get_or_post
def discard(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    draft = own_map.draft_of(viewer.campaign)
    if not draft:
        return _sent_back(request, own_map.NO_DRAFT, viewer)
    form = VersionForm(posted(request), initial={"version": draft.stamp})

    def act() -> HttpResponse:
        actions.discard_draft(by=viewer, **form.cleaned_data)
        messages.success(request, "The unfinished map has been thrown away.")
        return redirect(viewer.campaign)

    return form_page(
        request,
        viewer,
        form,
        act,
        back=path_to("own_map", slug),
        title="Throw this map away?",
        intro=f"Its picture and {counted(len(draft.placed), 'fief')} will be lost. Any map in use stays as it is.",
        button="Throw it away",
    )


@get_or_post
def add(request: HttpRequest, slug: str) -> HttpResponse:
    """A fief that is added cannot be moved, so a tap only shows where it would go."""
    viewer = organizer_or_404(request, slug)
    realm = realm_of(viewer.campaign)
    obstacle = own_map.to_add_fief(viewer.campaign, realm)
    if obstacle or not realm:
        return _sent_back(request, obstacle, viewer)
    picture = own_map.picture_of(realm)
    form = FiefPlaceForm(posted(request), picture)
    if form.is_valid() and not form.was_tapped:
        with refusals_shown_on(form):
            actions.add_fief(by=viewer, pin=form.pin)
            messages.success(request, f"{form.pin.name} is now on the map.")
            return redirect("add_fief", slug)
    proposed = form.pin if form.is_valid() else None
    pins = placing.pins_of(realm.geography) + ([proposed] if proposed else [])
    board = _board(viewer, picture, pins, marked=proposed)
    return page(request, viewer, "pictures/add_fief.html", title="Add a fief", form=form, **board)


def _sent_back(request: HttpRequest, obstacle: Problem | None, viewer: Viewer) -> HttpResponse:
    messages.error(request, (obstacle or own_map.NO_DRAFT).message)
    return redirect(viewer.campaign)


def _board(viewer: Viewer, picture: Picture, pins: list[Pin], marked: Pin | None) -> dict[str, Any]:
    shown = [pin._asdict() | _label(pin) | {"is_marked": pin == marked} for pin in pins]
    return {"picture_url": picture_url(viewer.campaign, picture.key), "pins": shown}


def _label(pin: Pin) -> dict[str, str]:
    return {"anchor": _anchor(pin), "drop": "22" if pin.down < _MARGIN else "-11"}


def _anchor(pin: Pin) -> str:
    if pin.across < _MARGIN:
        return "start"
    return "end" if pin.across > 100 - _MARGIN else "middle"


def _progress(viewer: Viewer, draft: MapDraft) -> dict[str, Any]:
    players = drawing.players_to_settle(viewer.campaign)
    return {
        "placed": sorted((pin.name for pin in draft.pins), key=folded),
        "waiting": len(draft.names),
        "players": players,
        "wanted": own_map.fiefs_wanted(players),
        "not_ready": own_map.to_use_draft(viewer.campaign, draft),
    }
