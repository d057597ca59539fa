"""The strokes of a diagram of the table: bases, arrows, lines and words. dba.css colors them by class."""

from django.utils.html import escape
from django.utils.safestring import SafeString

from campaigns.rules.dba.elements import FRONTAGE, Element, Point

HALF = FRONTAGE // 2


def diagram(view: str, words: str, *strokes: str) -> SafeString:
    return SafeString(
        f'<svg class="diagram" viewBox="{view}" role="img" aria-label="{escape(words)}">{"".join(strokes)}</svg>'
    )


def _xy(point: Point) -> str:
    return f"{point.real:.1f} {point.imag:.1f}".replace(".0", "")


def base(element: Element, kind: str, name: str = "", extra: str = "") -> str:
    """A base whose front edge is the heavy one. It bears its name, or else a pointer toward the front."""
    pointer = "" if name else f"M0 {element.depth / 2 - 2:g}l4 6h-8Z"
    shape = (
        f'<g class="base {kind}" transform="translate({_xy(element.front)}) rotate({element.facing:g})">{extra}'
        f'<rect x="-{HALF}" width="{FRONTAGE}" height="{element.depth:g}"/>'
        f'<path d="M-{HALF} 0h{FRONTAGE}v2H-{HALF}Z{pointer}"/></g>'
    )
    return shape + (label(element.point(0, element.depth / 2 + 1), name, f"on {kind}") if name else "")


def label(point: Point, words: str, kind: str = "") -> str:
    return f'<text class="{kind}" x="{point.real:.1f}" y="{point.imag:.1f}" dy=".35em">{escape(words)}</text>'


def line(start: Point, end: Point, kind: str = "guide") -> str:
    return f'<path class="{kind}" d="M{_xy(start)} {_xy(end)}"/>'


def arrow(start: Point, end: Point, bend: Point | None = None) -> str:
    """Straight, or curving toward `bend`."""
    bend = start if bend is None else bend
    back = (bend - end) / abs(bend - end)
    barbs = f"M{_xy(end + back * (4.5 + 3j))} {_xy(end)} {_xy(end + back * (4.5 - 3j))}"
    return f'<path class="arrow" d="M{_xy(start)}Q{_xy(bend)} {_xy(end)}{barbs}"/>'


def ring(point: Point) -> str:
    return f'<circle class="ring" cx="{point.real:.1f}" cy="{point.imag:.1f}" r="4"/>'


def struck_out(element: Element) -> str:
    corners = element.corners
    one_diagonal = line(corners.front_left, corners.rear_right, "strike")
    other_diagonal = line(corners.front_right, corners.rear_left, "strike")
    return one_diagonal + other_diagonal
