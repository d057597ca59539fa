"""Telling an organizer that posts to Discord are failing."""

from campaigns.access import Viewer
from campaigns.queries.discord import connection_of
from campaigns.templating.library import Library

register = Library()


@register.part("notifications/discord_warning.html")
def discord_warning(viewer: Viewer) -> dict[str, object]:
    return {"campaign": viewer.campaign, "connection": connection_of(viewer)}
