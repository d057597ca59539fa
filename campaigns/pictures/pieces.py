"""Dice, cards, wax seals and stands of figures."""

from functools import lru_cache
from math import cos, pi, sin

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from campaigns.rules.orders.domain import FORMED_CAVALRY, PERSONALITIES, SKIRMISHERS, Kind

_CORNERS = ((13, 13), (31, 31), (31, 13), (13, 31), (13, 22), (31, 22))


@lru_cache(maxsize=64)
def face_svg(face: str, *, card: bool) -> SafeString:
    """One die, or one card, as it fell."""
    pips = 0 if card else int(face)
    if 1 <= pips <= 6:
        spots = [*_CORNERS[: pips - pips % 2], *[(22, 22)] * (pips % 2)]
        marks = mark_safe("".join(f'<circle cx="{x}" cy="{y}" r="3.8"/>' for x, y in spots))
    else:
        marks = format_html(
            '<text x="22" y="29" text-anchor="middle" font-size="20">{}</text>', face.replace("Joker", "★")
        )
    outline = 'x="6" y="1" width="32" height="42" rx="4"' if card else 'x="2" y="2" width="40" height="40" rx="8"'
    svg = '<svg class="face" viewBox="0 0 44 44" role="img" aria-label="{} {}"><rect {}/>{}</svg>'
    return format_html(svg, "The card" if card else "A die showing", face, mark_safe(outline), marks)


def _wax() -> str:
    radii = ((step * pi / 18, 20 + 1.3 * sin(step * 1.75) + 0.7 * cos(step * 0.52)) for step in range(36))
    edge = " ".join(f"{24 + radius * cos(turn):.1f},{24 + radius * sin(turn):.1f}" for turn, radius in radii)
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


_ACROSS, _WIDTH, _HEIGHT = 8, 20, 14


@lru_cache(maxsize=512)
def stands_svg(kind: Kind, count: int) -> SafeString:
    """A row of stands, marked as on a battle map. The count stands beside it, so it stops at four rows."""
    mark = "l16 10m0-10-16 10"
    if kind in PERSONALITIES:
        mark = "m6 9v-7l6 2-6 2"
    elif kind in FORMED_CAVALRY:
        mark = "m16 0-16 10"
    elif kind in SKIRMISHERS:
        mark = "m3 5h2m2 0h2m2 0h2"
    elif kind == Kind.BAGGAGE:
        mark = "m4 8 4-6 4 6z"
    shown = min(count, 4 * _ACROSS)
    corners = [f"M{index % _ACROSS * _WIDTH + 1} {index // _ACROSS * _HEIGHT + 2}" for index in range(shown)]
    bases, marks = "".join(f"{at}h16v10h-16z" for at in corners), "".join(at + mark for at in corners)
    width, height = _ACROSS * _WIDTH, -(-shown // _ACROSS) * _HEIGHT
    size = f'width="{width}" viewBox="0 0 {width} {height}"'
    return mark_safe(
        f'<svg class="stands of-{kind}" {size} aria-hidden="true"><path d="{bases}"/><path d="{marks}"/></svg>'
    )
