"""Filters and functions for table mode."""

from collections.abc import Mapping
from typing import NamedTuple

from campaigns.access import Viewer
from campaigns.models import Battle
from campaigns.paths import path_to
from campaigns.queries.table_mode.ambushes import SeenAmbush
from campaigns.templating.library import Library

register = Library()


@register.function
def queue_name(viewer: Viewer, battle: Battle) -> str:
    """Where a browser keeps one player's unsent presses for one battle."""
    if not (viewer.seat and battle.revealed_at):
        return "dob-taps:none"
    path = path_to("table", viewer.campaign.slug, battle.number)
    return f"dob-taps:{path}:{battle.revealed_at.timestamp()}:{viewer.seat.number}:{viewer.seat.tenure}"


class SealedLine(NamedTuple):
    text: str
    fingerprint: str


@register.filter
def seals(ambush: SeenAmbush) -> list[SealedLine]:
    """The lines that sealed an ambush's troops and its place. The text is empty where the viewer may not know it."""
    lines = [
        SealedLine(ambush.troops_text, ambush.fingerprint),
        SealedLine(ambush.place_text, ambush.place_fingerprint),
    ]
    return [line for line in lines if line.fingerprint]


class PlaceFields(NamedTuple):
    cover: str
    place: str
    was_refused: bool


@register.function
def place_fields(ambush: SeenAmbush, typed: Mapping[str, str]) -> PlaceFields:
    """What an ambush's place form holds: what was typed into it, if that was just refused, or else what is sealed."""
    if typed.get("do") == ambush.place_press:
        return PlaceFields(typed.get("cover", ""), typed.get("place", ""), was_refused=True)
    return PlaceFields(ambush.cover, ambush.place, was_refused=False)
