"""Telling an organizer that posts to Discord are failing."""

from django import template

from campaigns.access import Viewer
from campaigns.queries.discord import connection_of

register = template.Library()


@register.inclusion_tag("notifications/discord_warning.html")
def discord_warning(viewer: Viewer) -> dict[str, object]:
    return {"campaign": viewer.campaign, "connection": connection_of(viewer)}
