"""Dice, cards, wax seals and stands of figures."""

from functools import lru_cache
from math import ceil, cos, pi, sin

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from campaigns.rules.orders.domain import FORMED_CAVALRY, PERSONALITIES, SKIRMISHERS, Kind

# A die's pips, in opposite pairs. An odd number also has the one in the center.
_PAIRED_PIPS = ((13, 13), (31, 31), (31, 13), (13, 31), (13, 22), (31, 22))
_CENTER_PIP = (22, 22)


@lru_cache(maxsize=64)
def face_svg(face: str, *, card: bool) -> SafeString:
    """One die, or one card, as it fell."""
    pips = 0 if card else int(face)
    if 1 <= pips <= 6:
        spots = [*_PAIRED_PIPS[: pips - 1], _CENTER_PIP] if pips % 2 else _PAIRED_PIPS[:pips]
        marks = mark_safe("".join(f'<circle cx="{x}" cy="{y}" r="3.8"/>' for x, y in spots))
    else:
        marks = format_html(
            '<text x="22" y="31" text-anchor="middle" font-size="26">{}</text>', face.replace("Joker", "★")
        )
    outline = 'x="6" y="1" width="32" height="42" rx="4"' if card else 'x="2" y="2" width="40" height="40" rx="8"'
    svg = '<svg class="face" viewBox="0 0 44 44" role="img" aria-label="{} {}"><rect {}/>{}</svg>'
    return format_html(svg, "The card" if card else "A die showing", face, mark_safe(outline), marks)


def _wax() -> str:
    """A disc with an uneven edge, stamped with a cross."""
    corners = []
    for step in range(36):
        angle = step * pi / 18
        radius = 20 + 1.3 * sin(step * 1.75) + 0.7 * cos(step * 0.52)
        corners.append(f"{24 + radius * cos(angle):.1f},{24 + radius * sin(angle):.1f}")
    edge = " ".join(corners)
    return f'<polygon class="wax" points="{edge}"/><path class="die" d="M24 10a14 14 0 1 0 .1 0zM24 16v16M16 24h16"/>'


_SEALS = {
    "open": '<circle class="unset" cx="24" cy="24" r="18"/>',
    "sealed": f"<g>{_wax()}</g>",
    "broken": (
        '<g class="left"><path class="wax" d="M25 4A20 20 0 1 0 23 44l3-10-6-8 6-9-4-6z"/>'
        '<path class="die" d="M20 11a14 14 0 0 0 1 26M15 24h4"/></g>'
        '<g class="right"><path class="wax" d="M25 4a20 20 0 0 1-2 40l3-10-6-8 6-9-4-6z"/>'
        '<path class="die" d="M27 10.5a14 14 0 0 1 1 27M26 24h7"/></g>'
    ),
}


def seal_svg(state: str) -> SafeString:
    """A seal that is `open`, `sealed` or `broken`. The words beside it say which."""
    return mark_safe(f'<svg class="seal {state}" viewBox="0 0 48 48" aria-hidden="true">{_SEALS[state]}</svg>')


_STANDS_IN_A_ROW = 8
_MOST_ROWS = 4
# The room that one stand takes, with its margin.
_STAND_WIDTH = 20
_STAND_HEIGHT = 14


def _map_symbol(kind: Kind) -> str:
    """A path that begins at the top left corner of a stand."""
    if kind in PERSONALITIES:
        return "m6 9v-7l6 2-6 2"
    if kind in FORMED_CAVALRY:
        return "m16 0-16 10"
    if kind in SKIRMISHERS:
        return "m3 5h2m2 0h2m2 0h2"
    if kind == Kind.BAGGAGE:
        return "m4 8 4-6 4 6z"
    return "l16 10m0-10-16 10"


def _move_to_stand(index: int) -> str:
    row, column = divmod(index, _STANDS_IN_A_ROW)
    return f"M{column * _STAND_WIDTH + 1} {row * _STAND_HEIGHT + 2}"


@lru_cache(maxsize=512)
def stands_svg(kind: Kind, count: int) -> SafeString:
    """Rows of stands, marked as on a battle map. A large count is cut short, since the number is shown beside it."""
    shown = min(count, _MOST_ROWS * _STANDS_IN_A_ROW)
    corners = [_move_to_stand(index) for index in range(shown)]
    bases = "".join(f"{corner}h16v10h-16z" for corner in corners)
    symbol = _map_symbol(kind)
    marks = "".join(corner + symbol for corner in corners)
    width = _STANDS_IN_A_ROW * _STAND_WIDTH
    height = ceil(shown / _STANDS_IN_A_ROW) * _STAND_HEIGHT
    size = f'width="{width}" viewBox="0 0 {width} {height}"'
    return mark_safe(
        f'<svg class="stands of-{kind}" {size} aria-hidden="true"><path d="{bases}"/><path d="{marks}"/></svg>'
    )
