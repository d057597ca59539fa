"""Captioning a photo, making it the banner, and removing it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns.actions import photos as actions
from campaigns.forms.base import Form
from campaigns.forms.photos import BannerForm, CaptionForm, PhotoRemovalForm
from campaigns.queries import obstacles
from campaigns.queries.photos import is_author, photo_with_key
from campaigns.views.loaders import member_or_404, organizer_or_404
from campaigns.views.obstacles import turned_away
from campaigns.views.responses import form_page, get_or_post, posted, refusals_flashed


@get_or_post
def caption(request: HttpRequest, slug: str, key: str) -> HttpResponse:
    viewer = member_or_404(request, slug)
    photo = photo_with_key(viewer.campaign, key)
    if not photo:
        return _gone(request, slug)
    actions.require_author(viewer, photo.author_id)
    if away := turned_away(request, obstacles.to_write(viewer.campaign), photo.url):
        return away
    form = CaptionForm(posted(request), initial={"caption": photo.caption})
    return form_page(
        request,
        viewer,
        form,
        lambda: actions.caption_photo(by=viewer, key=key, **form.cleaned_data),
        back=photo.url,
        template="photos/change.html",
        title="Change the caption" if photo.caption else "Add a caption",
        button="Save the caption",
        photo=photo,
    )


@require_POST
def banner(request: HttpRequest, slug: str, key: str) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    form = BannerForm(request.POST)
    if form.is_valid():
        with refusals_flashed(request):
            actions.choose_banner(by=viewer, key=key, **form.cleaned_data)
    return redirect("campaign", slug)


@get_or_post
def remove(request: HttpRequest, slug: str, key: str) -> HttpResponse:
    viewer = member_or_404(request, slug)
    photo = photo_with_key(viewer.campaign, key)
    if not photo:
        return _gone(request, slug)
    is_own = is_author(viewer, photo.author_id)
    if not is_own:
        viewer.organizer()
    form = (Form if is_own else PhotoRemovalForm)(posted(request))

    def act() -> HttpResponse:
        actions.remove_photo(by=viewer, key=key, **form.cleaned_data)
        return _gone(request, slug)

    return form_page(
        request,
        viewer,
        form,
        act,
        back=photo.url,
        template="photos/change.html",
        title="Remove this photo?",
        intro="It will be deleted from the site, and cannot be brought back.",
        button="Remove it",
        photo=photo,
    )


def _gone(request: HttpRequest, slug: str) -> HttpResponse:
    """Also for a second press, and for Back."""
    messages.info(request, "That photo has been removed.")
    return redirect("photos", slug)
