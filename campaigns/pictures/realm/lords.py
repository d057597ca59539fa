"""How each holder's lands are told apart."""

from collections.abc import Mapping
from colorsys import hls_to_rgb
from functools import lru_cache
from typing import NamedTuple

from campaigns.pictures.arms import arms_shapes
from campaigns.rules.factions import COLOURS

FIRST_TINTS = (
    *("#d1403a", "#3f72cf", "#e8b417", "#3d9a4c", "#9450bd", "#ec7d22"),
    *("#14a39a", "#e868a8", "#9dbb2a", "#8a5634", "#a3195b", "#5b5f80"),
)
NO_FACTION = "#a08d6c"


class Lord(NamedTuple):
    name: str
    arms: str
    faction_colour: str = ""


def tint_attribute(seat: int, lords: Mapping[int, Lord]) -> str:
    """Where there are factions, one who has none is drab, so as not to seem a member."""
    if lords[seat].faction_colour in COLOURS:
        return f'class="of-{lords[seat].faction_colour}"'
    has_factions = any(lord.faction_colour for lord in lords.values())
    return f'color="{NO_FACTION if has_factions else _tint(seat)}"'


@lru_cache(maxsize=256)
def _tint(seat: int) -> str:
    """It depends on the seat alone, so it never changes, and no two share one."""
    if seat <= len(FIRST_TINTS):
        return FIRST_TINTS[seat - 1]
    shades = hls_to_rgb(seat * 0.381966 % 1, (0.36, 0.5, 0.64)[seat % 3], (0.58, 0.4)[seat % 2])
    return "#" + "".join(f"{round(shade * 255):02x}" for shade in shades)


@lru_cache(maxsize=1024)
def shield_shapes(arms: str) -> str:
    """It stands on the origin."""
    return f'<g transform="translate(-12-25)">{arms_shapes(arms)}</g>'
