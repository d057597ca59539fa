"""Posting a photo."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.access import Viewer
from campaigns.actions.photos import add_photo, require_may_add
from campaigns.forms.photos import PhotoForm
from campaigns.importers.pictures.limits import PHOTO_SIDE
from campaigns.paths import path_to
from campaigns.queries.photos import Subject, obstacle_to_adding
from campaigns.views.loaders import fight_or_404, member_or_404, organizer_or_404, warlord_or_404
from campaigns.views.obstacles import turned_away
from campaigns.views.pictures.intake import copies_of
from campaigns.views.responses import form_page, get_or_post, posted


@get_or_post
def add_to_gallery(request: HttpRequest, slug: str) -> HttpResponse:
    return _post(request, member_or_404(request, slug), None, title="Add a photo", back=path_to("photos", slug))


@get_or_post
def add_banner(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    return _post(request, viewer, None, title="Add a banner", back=path_to("campaign", slug), as_banner=True)


@get_or_post
def add_to_battle(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = member_or_404(request, slug)
    battle = fight_or_404(viewer, number).battle
    back = f"{path_to('battle', slug, number)}#photos"
    return _post(request, viewer, battle, title="Add a photo of this battle", back=back)


@get_or_post
def add_to_warlord(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = member_or_404(request, slug)
    warlord = warlord_or_404(viewer, number)
    back = f"{path_to('warlord', slug, number)}#photos"
    return _post(request, viewer, warlord, title=f"Add a photo of {warlord.name}", back=back)


def _post(
    request: HttpRequest, viewer: Viewer, subject: Subject, *, title: str, back: str, as_banner: bool = False
) -> HttpResponse:
    require_may_add(viewer, subject)
    if away := turned_away(request, obstacle_to_adding(viewer.campaign, subject), back):
        return away
    form = PhotoForm(posted(request), request.FILES or None)

    def act() -> HttpResponse:
        copies = copies_of(request, form.cleaned_data["picture"], PHOTO_SIDE)
        add_photo(by=viewer, copies=copies, caption=form.cleaned_data["caption"], of=subject, as_banner=as_banner)
        messages.success(request, "The banner is up." if as_banner else "Your photo has been added.")
        return redirect(request.path if "another" in request.POST else back)

    return form_page(
        request, viewer, form, act, back=back, template="photos/add.html", title=title, as_banner=as_banner
    )
