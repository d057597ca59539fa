"""Link previews."""

from django.http import HttpRequest
from django.templatetags.static import static

from campaigns.access import Viewer
from campaigns.views.pages import absolute


def preview(request: HttpRequest, viewer: Viewer, title: str) -> dict[str, str] | None:
    """What `histories/preview.html` needs. A private campaign has no preview."""
    if not viewer.campaign.public:
        return None
    return {"title": title, "url": absolute(request, request.path), "image": absolute(request, static("preview.png"))}
