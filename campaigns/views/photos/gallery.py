"""All of a campaign's photos, and one of them."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.queries import obstacles, photos
from campaigns.views.loaders import viewer_or_404
from campaigns.views.responses import public_page


@require_safe
def gallery(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = viewer_or_404(request, slug)
    return public_page(
        request,
        viewer,
        "photos/gallery.html",
        "Photos",
        page=photos.gallery_page(viewer.campaign, request.GET.get("page")),
        may_add=photos.is_offered_adding(viewer, None),
    )


@require_safe
def photo(request: HttpRequest, slug: str, key: str) -> HttpResponse:
    viewer = viewer_or_404(request, slug)
    shown = photos.photo_with_key(viewer.campaign, key)
    if not shown:
        raise Http404
    is_open = not obstacles.to_write(viewer.campaign)
    return public_page(
        request,
        viewer,
        "photos/photo.html",
        shown.description,
        photo=shown,
        neighbours=photos.neighbours_of(viewer.campaign, shown),
        may_caption=is_open and photos.is_author(viewer, shown.author_id),
        may_choose_banner=is_open and viewer.is_organizer,
        may_remove=photos.is_author(viewer, shown.author_id) or viewer.is_organizer,
    )
