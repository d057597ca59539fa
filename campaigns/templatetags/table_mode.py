"""Tags and filters for table mode."""

from django import template
from django.urls import reverse

from campaigns.access import Viewer
from campaigns.models import Battle
from campaigns.queries.table_mode.ambushes import SeenAmbush
from campaigns.rules.orders.army import Hidden
from campaigns.rules.orders.seal import ambush_text, place_text

register = template.Library()


@register.simple_tag
def queue_name(viewer: Viewer, battle: Battle) -> str:
    """Where a browser keeps one player's unsent presses for one battle."""
    if not (viewer.seat and battle.revealed_at):
        return "dob-taps:none"
    path = reverse("table", args=[viewer.campaign.slug, battle.number])
    return f"dob-taps:{path}:{battle.revealed_at.timestamp()}:{viewer.seat.number}:{viewer.seat.tenure}"


@register.filter
def seals(ambush: SeenAmbush) -> list[tuple[str, str]]:
    """Each line that was sealed, where the viewer may know it, with its fingerprint."""
    troops = ambush.troop and ambush_text(ambush.salt, Hidden(ambush.troop, ambush.stands))
    place = ambush.cover and place_text(ambush.place_salt, ambush.cover, ambush.place)
    return [(text, proof) for text, proof in ((troops, ambush.fingerprint), (place, ambush.place_fingerprint)) if proof]
