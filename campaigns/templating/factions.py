"""A faction's mark: its sign in its colour, and its name."""

from functools import lru_cache

from django.db.models import prefetch_related_objects
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns.models import Campaign, Faction
from campaigns.rules.factions import SIGNS
from campaigns.templating.library import Library

register = Library()


@register.filter
def marked(faction: Faction) -> SafeString:
    return _mark(faction.name, faction.colour)


@register.filter
def marked_in(faction_id: int, campaign: Campaign) -> str:
    """For a row that has only its faction's id. The factions are fetched once for the whole page."""
    prefetch_related_objects([campaign], "factions")
    return next((marked(faction) for faction in campaign.factions.all() if faction.pk == faction_id), "")


@lru_cache(maxsize=256)
def _mark(name: str, colour: str) -> SafeString:
    return format_html('<span class="faction is-{}"><i aria-hidden="true">{}</i>{}</span>', colour, SIGNS[colour], name)
