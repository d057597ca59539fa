"""A picture, for those who may read its campaign."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.queries.pictures import copy_of
from campaigns.views.loaders import viewer_or_404

# A picture never changes, so the reader's own browser may keep it for a week. No shared cache may.
_CACHING = "private, max-age=604800, immutable"


@require_safe
def picture(request: HttpRequest, slug: str, key: str, size: str) -> HttpResponse:
    viewer = viewer_or_404(request, slug)
    copy = copy_of(viewer.campaign, key, size)
    if not copy:
        raise Http404
    return HttpResponse(copy, content_type="image/webp", headers={"Cache-Control": _CACHING})
