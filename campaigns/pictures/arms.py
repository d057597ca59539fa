"""A coat of arms as inline SVG. Each shape is cut to the shield, so no clip path and no id is needed."""

from functools import lru_cache
from typing import NamedTuple

from django.utils.html import escape
from django.utils.safestring import SafeString

from campaigns.pictures.charges import OUTLINES
from campaigns.rules.warlords.heraldry import NO_CHARGE, NO_MARK, PLAIN, Arms, blazon, parse

PAINTS = {
    "or": "#ecbd3a",
    "argent": "#f8f5ec",
    "gules": "#bd2427",
    "azure": "#2455a6",
    "vert": "#24773f",
    "sable": "#26221f",
    "purpure": "#773486",
}
# A mid tone, which parts a sable shield from a dark page and an argent one from a light page.
RIM = "#7d6c4c"

# "~" follows the curved edge of the shield clockwise.
SHIELD = "M1 1H23V11~12 27~1 11Z"
SHAPES = {
    "per-pale": "M12 1H23V11~12 27Z",
    "per-fess": "M22.9 13~12 27~1.1 13Z",
    "per-bend": "M1 1 19.5 21.4~12 27~1 11Z",
    "per-saltire": "M1 1 12 12.4 4 20.7~1 11ZM23 1V11~20 20.7L12 12.4Z",
    "quarterly": "M12 1H23V13H12ZM12 13V27~1.1 13Z",
    "chief": "M1 1H23V8H1Z",
    "bordure": f"{SHIELD}M3.7 3.7V11A14.4 14.4 0 0 0 12 24 14.4 14.4 0 0 0 20.3 11V3.7Z",
    "fess": "M1 10H23V11~22.3 16H1.7~1 11Z",
    "chevron": "M12 8 21.5 18~18.8 22.2L12 15 5.2 22.2~2.5 18Z",
    "bend": "M1 1H4.8L21.3 18.4~18 23.1L1 5.2Z",
    "pale": "M8.7 1h6.6V25.3~12 27~8.7 25.3Z",
    "saltire": "M1 1H4L12 9.3 20 1h3V4L15 12.4 21.1 18.8~18.6 22.5L12 15.5 5.4 22.5~2.9 18.8L9 12.4 1 4Z",
    "cross": "M9.7 1h4.6V10H23V11~22.6 14.6H14.3V25.9~12 27~9.7 25.9V14.6H1.4~1 11V10H9.7Z",
}


class ChargePlace(NamedTuple):
    """The center of a charge on the shield, and its width."""

    x: float
    y: float
    size: float


# Where the charges go beside each ordinary.
PLACES = {
    "chief": [ChargePlace(12, 16.3, 13.5)],
    "bordure": [ChargePlace(12, 12.3, 13.5)],
    "fess": [ChargePlace(6, 5.6, 6.6), ChargePlace(18, 5.6, 6.6), ChargePlace(12, 20.7, 7)],
    "chevron": [ChargePlace(5.7, 6, 6.8), ChargePlace(18.3, 6, 6.8), ChargePlace(12, 21.6, 6.4)],
    "bend": [ChargePlace(18, 6.7, 7), ChargePlace(7.6, 18, 6.8)],
    "pale": [ChargePlace(4.9, 11, 6.2), ChargePlace(19.1, 11, 6.2)],
    "saltire": [ChargePlace(4.5, 12.3, 5.4), ChargePlace(19.5, 12.3, 5.4)],
    "cross": [
        ChargePlace(5.4, 5.6, 6.2),
        ChargePlace(18.6, 5.6, 6.2),
        ChargePlace(6.5, 17.8, 4.8),
        ChargePlace(17.5, 17.8, 4.8),
    ],
}
ALONE = ChargePlace(12, 12.5, 17.5)
UNDER_A_MARK = ChargePlace(12, 15.7, 14)
UNDER_A_MARK_IN_A_BORDURE = ChargePlace(12, 15, 11)
MARK = ChargePlace(12, 4.5, 4.8)
MARK_IN_A_BORDURE = ChargePlace(12, 6.2, 4.8)


@lru_cache(maxsize=1024)
def arms_svg(code: str) -> SafeString:
    return SafeString(
        f'<svg class="arms" viewBox="0 0 24 28" role="img" aria-label="{escape(blazon(code))}">'
        f"{arms_shapes(code)}</svg>"
    )


def arms_shapes(code: str, rim: str = RIM) -> str:
    """In a box 24 wide and 28 high."""
    arms = parse(code)
    layers = [_shape(SHIELD, f'fill="{PAINTS[arms.field]}"')]
    if arms.division != PLAIN:
        layers.append(_shape(SHAPES[arms.division], f'fill="{PAINTS[arms.division_tincture]}"'))
    if arms.charge != NO_CHARGE:
        layers += [_charge(arms.charge, arms.charge_tincture, place) for place in _places(arms)]
    if arms.mark != NO_MARK:
        mark_place = MARK_IN_A_BORDURE if arms.division == "bordure" else MARK
        layers.append(_charge(arms.mark, arms.mark_tincture, mark_place))
    layers.append(_shape(SHIELD, f'fill="none" stroke="{rim}" stroke-width=".7"'))
    return "".join(layers)


def _places(arms: Arms) -> list[ChargePlace]:
    if arms.mark == NO_MARK:
        return PLACES.get(arms.division, [ALONE])
    if arms.division == "bordure":
        return [UNDER_A_MARK_IN_A_BORDURE]
    return PLACES.get(arms.division, [UNDER_A_MARK])


def _shape(outline: str, paint: str) -> str:
    return f'<path d="{outline.replace("~", "A17.1 17.1 0 0 1 ")}" {paint}/>'


def _charge(name: str, tincture: str, place: ChargePlace) -> str:
    x, y, size = place
    return (
        f'<path transform="translate({x} {y})scale({size / 100:g})" d="{OUTLINES[name]}" '
        f'fill="{PAINTS[tincture]}" fill-rule="evenodd"/>'
    )
