"""The parts of a map that never change: the sea, the land, what covers it, and the frame."""

from collections.abc import Mapping

from campaigns.pictures.realm.symbols import ASHORE, AT_SEA
from campaigns.rules.realm.geography import Geography

RIVER_WIDTHS = {"rills": 1.6, "brooks": 2.6, "streams": 3.6, "rivers": 4.8, "great-rivers": 6.2}
# Each ripple is the rim of a wide stroke along the coast, which a narrower one then covers.
RIPPLES = (("far", 62), ("middle", 36), ("near", 16))


def sea_and_land(geography: Geography, key: str) -> str:
    if "coast" not in geography.terrain:
        return f'<rect class="land" width="{geography.width}" height="{geography.height}"/>'
    ripples = "".join(
        f'<use href="#{key}coast" class="ripple {name}" stroke-width="{width + 2}"/>'
        f'<use href="#{key}coast" class="shallows {name}" stroke-width="{width}"/>'
        for name, width in RIPPLES
    )
    return (
        f'<defs><path id="{key}coast" d="{geography.terrain["coast"]}"/></defs>'
        f'<rect class="sea" width="{geography.width}" height="{geography.height}"/>'
        f'{ripples}{_symbols(geography, AT_SEA, key)}<use href="#{key}coast" class="land"/>'
    )


def countryside(geography: Geography, key: str, *, with_symbols: bool) -> str:
    if "coast" not in geography.terrain:
        return ""
    rivers = "".join(
        f'<path stroke-width="{width}" d="{geography.terrain[layer]}"/>'
        for layer, width in RIVER_WIDTHS.items()
        if geography.terrain.get(layer)
    )
    symbols = _symbols(geography, ASHORE, key) if with_symbols else ""
    return f'<g class="rivers">{rivers}</g><use href="#{key}coast" class="shore"/>{symbols}'


def frame(geography: Geography) -> str:
    def rectangle(name: str, inset: int) -> str:
        across, down = geography.width - 2 * inset, geography.height - 2 * inset
        return f'<path class="{name}" d="M{inset} {inset}h{across}v{down}h{-across}z"/>'

    return rectangle("mount", 4) + rectangle("rule", 8) + rectangle("degrees", 8) + rectangle("line", 1)


def _symbols(geography: Geography, drawings: Mapping[str, str], key: str) -> str:
    """As markers, so that each costs only its two numbers."""
    return "".join(
        f'<marker id="{key}{layer}" markerUnits="userSpaceOnUse" overflow="visible">{drawing}</marker>'
        f'<path marker-start="url(#{key}{layer})" marker-mid="url(#{key}{layer})" d="{geography.terrain[layer]}"/>'
        for layer, drawing in drawings.items()
        if geography.terrain.get(layer)
    )
