"""The parts of a map that never change: the sea, the land, what covers it, and the frame."""

from collections.abc import Mapping

from campaigns.pictures.realm.paths import on_grid
from campaigns.pictures.realm.symbols import ASHORE, AT_SEA
from campaigns.rules.realm.geography import Geography, ornament_size

RIVER_WIDTHS = {"rills": 0.5, "brooks": 2, "streams": 3.5, "rivers": 5, "great-rivers": 6.5}
# Each ripple is the rim of a wide stroke along the coast, which a narrower one then covers.
RIPPLES = (("far", 62), ("middle", 36), ("near", 16))


def sea_and_land(geography: Geography, key: str, grid_step: int) -> str:
    """The inner <svg> stops the compass's lines at the edge of the sea, however the map is fitted to its box."""
    if "coast" not in geography.terrain:
        return f'<rect class="land" width="{geography.width}" height="{geography.height}"/>'
    ripples = "".join(
        f'<use href="#{key}coast" class="ripple {name}" stroke-width="{width + 2}"/>'
        f'<use href="#{key}coast" class="shallows {name}" stroke-width="{width}"/>'
        for name, width in RIPPLES
    )
    ornaments = _symbols(geography, AT_SEA, key, ornament_size(geography.width))
    return (
        f'<defs><path id="{key}coast" d="{on_grid(geography.terrain["coast"], grid_step)}"/></defs>'
        f'<rect class="sea" width="{geography.width}" height="{geography.height}"/>'
        f'<svg width="{geography.width}" height="{geography.height}">{ripples}{ornaments}</svg>'
        f'<use href="#{key}coast" class="land"/>'
    )


def countryside(geography: Geography, key: str) -> str:
    return _symbols(geography, ASHORE, key, 1)


def waters(geography: Geography, key: str, grid_step: int) -> str:
    """The shore, and the rivers, each of which is its banks with the water laid over them."""
    if "coast" not in geography.terrain:
        return ""
    widths = {layer: width for layer, width in RIVER_WIDTHS.items() if geography.terrain.get(layer)}
    courses = {layer: on_grid(geography.terrain[layer], grid_step) for layer in widths}
    paths = "".join(f'<path id="{key}{layer}" d="{course}"/>' for layer, course in courses.items())

    def strokes(name: str, extra: int) -> str:
        uses = "".join(f'<use href="#{key}{layer}" stroke-width="{width + extra}"/>' for layer, width in widths.items())
        return f'<g class="{name}">{uses}</g>'

    return f'<defs>{paths}</defs>{strokes("banks", 2)}<use href="#{key}coast" class="shore"/>{strokes("rivers", 0)}'


def frame(geography: Geography) -> str:
    def rectangle(name: str, inset: int) -> str:
        across = geography.width - 2 * inset
        down = geography.height - 2 * inset
        return f'<path class="{name}" d="M{inset} {inset}h{across}v{down}h{-across}z"/>'

    return rectangle("mount", 4) + rectangle("rule", 8) + rectangle("degrees", 8) + rectangle("line", 1)


def _symbols(geography: Geography, drawings: Mapping[str, str], key: str, size: float) -> str:
    """As markers, so that each costs only its two numbers. A marker is as large as its path's stroke."""
    layers = "".join(
        f'<marker id="{key}{layer}" overflow="visible" stroke-width="1">{drawing}</marker>'
        f'<path marker-start="url(#{key}{layer})" marker-mid="url(#{key}{layer})" d="{geography.terrain[layer]}"/>'
        for layer, drawing in drawings.items()
        if geography.terrain.get(layer)
    )
    return f'<g stroke-width="{size}">{layers}</g>'
