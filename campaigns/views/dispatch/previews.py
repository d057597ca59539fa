"""The picture that a chat shows with a link to a page."""

from typing import NamedTuple

from django.http import HttpRequest
from django.templatetags.static import static

from campaigns.models import Campaign
from campaigns.paths import absolute, path_to


class PreviewImage(NamedTuple):
    image: str
    image_alt: str


# By the page's route: that of its picture, and what the picture shows.
_OWN_PICTURES = {
    "battle": ("battle_picture", "The coats of arms of the two sides"),
    "warlord": ("warlord_picture", "The warlord’s coat of arms and record"),
    "dispatch": ("dispatch_picture", "The round’s results and the table"),
}


def preview_image(request: HttpRequest, campaign: Campaign) -> PreviewImage:
    """Chats keep a picture by its address, so the address changes with each result."""
    match = request.resolver_match
    if not match or match.view_name not in _OWN_PICTURES:
        return PreviewImage(absolute(request, static("preview.png")), "A row of coats of arms on parchment")
    route, description = _OWN_PICTURES[match.view_name]
    path = path_to(route, campaign.slug, match.kwargs["number"])
    return PreviewImage(absolute(request, f"{path}?v={campaign.moments}"), description)
