"""Photos on other pages. None makes a query in a campaign that has never had one, or when its fragment is cached."""

from functools import partial
from typing import Any

from campaigns.access import Viewer
from campaigns.models import Battle, Warlord
from campaigns.paths import path_to
from campaigns.queries import photos
from campaigns.templating.library import Library

register = Library()


@register.part("photos/section.html")
def battle_photos(viewer: Viewer, battle: Battle) -> dict[str, Any]:
    """Never cache it: the button depends on the viewer."""
    return _section(viewer, battle, "add_battle_photo") | {
        "photos": partial(photos.photos_of_battle, viewer.campaign, battle)
    }


@register.part("photos/section.html")
def warlord_photos(viewer: Viewer, warlord: Warlord) -> dict[str, Any]:
    """Never cache it: the button depends on the viewer."""
    return _section(viewer, warlord, "add_warlord_photo") | {
        "photos": partial(photos.photos_of_warlord, viewer.campaign, warlord)
    }


def _section(viewer: Viewer, subject: Battle | Warlord, route: str) -> dict[str, Any]:
    return {
        "campaign": viewer.campaign,
        "add_url": path_to(route, viewer.campaign.slug, subject.number),
        "may_add": photos.is_offered_adding(viewer, subject),
    }
