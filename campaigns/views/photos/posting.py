"""Posting photos, and a banner."""

from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.access import Viewer
from campaigns.actions.photos import add_photo, require_may_add
from campaigns.forms.photos import NewBannerForm, PhotosForm
from campaigns.forms.pictures import about_one_of
from campaigns.importers.pictures.limits import PHOTO_SIDE
from campaigns.paths import path_to
from campaigns.queries.photos import Subject, obstacle_to_adding
from campaigns.rules.refusal import Refusal, refusal
from campaigns.views.loaders import fight_or_404, member_or_404, organizer_or_404, warlord_or_404
from campaigns.views.obstacles import turned_away
from campaigns.views.pictures.intake import copies_of
from campaigns.views.responses import form_page, get_or_post, posted


@get_or_post
def add_to_gallery(request: HttpRequest, slug: str) -> HttpResponse:
    return _post(request, member_or_404(request, slug), None, title="Add photos", back=path_to("photos", slug))


@get_or_post
def add_banner(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    back = path_to("campaign", slug)
    if away := turned_away(request, obstacle_to_adding(viewer.campaign, None), back):
        return away
    form = NewBannerForm(posted(request), request.FILES or None)

    def act() -> None:
        copies = copies_of(request, form.cleaned_data["picture"], PHOTO_SIDE)
        add_photo(by=viewer, copies=copies, caption=form.cleaned_data["caption"], as_banner=True)
        messages.success(request, "The banner is up.")

    return form_page(
        request, viewer, form, act, back=back, template="photos/add.html", title="Add a banner", as_banner=True
    )


@get_or_post
def add_to_battle(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = member_or_404(request, slug)
    battle = fight_or_404(viewer, number).battle
    back = f"{path_to('battle', slug, number)}#photos"
    return _post(request, viewer, battle, title="Add photos of this battle", back=back)


@get_or_post
def add_to_warlord(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = member_or_404(request, slug)
    warlord = warlord_or_404(viewer, number)
    back = f"{path_to('warlord', slug, number)}#photos"
    return _post(request, viewer, warlord, title=f"Add photos of {warlord.name}", back=back)


def _post(request: HttpRequest, viewer: Viewer, subject: Subject, *, title: str, back: str) -> HttpResponse:
    require_may_add(viewer, subject)
    if away := turned_away(request, obstacle_to_adding(viewer.campaign, subject), back):
        return away
    form = PhotosForm(posted(request), request.FILES or None)

    def act() -> HttpResponse:
        files = form.cleaned_data["picture"]
        _add_each(request, viewer, subject, files, form.cleaned_data["caption"])
        is_one = len(files) == 1
        messages.success(request, "Your photo has been added." if is_one else "Your photos have been added.")
        return redirect(request.path if "another" in request.POST else back)

    return form_page(request, viewer, form, act, back=back, template="photos/add.html", title=title)


def _add_each(request: HttpRequest, viewer: Viewer, subject: Subject, files: list[UploadedFile], caption: str) -> None:
    """It stops at the first that is refused. Those before it stay, and sending them again does not double them."""
    for added, file in enumerate(files):
        try:
            copies = copies_of(request, file, PHOTO_SIDE)
            add_photo(by=viewer, copies=copies, caption="" if added else caption, of=subject)
        except Refusal as refused:
            message = about_one_of(files, file, str(refused))
            if added:
                message += " The photo before it was added." if added == 1 else f" The {added} before it were added."
            raise refusal(refused.code, message) from refused
