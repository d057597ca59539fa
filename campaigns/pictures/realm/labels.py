"""The names on a map."""

from functools import lru_cache
from html import escape
from textwrap import wrap
from typing import NamedTuple

from campaigns.pictures.realm.view import NAME_SIZE, MapWindow
from campaigns.rules.realm.geography import Fief, Geography

LONGEST_LINE = 12
LETTER_WIDTH = 0.6
CASTLE_WIDTH = 54
CASTLE_HEIGHT = 40


class _WrittenName(NamedTuple):
    left: float
    right: float
    foot: float


@lru_cache(maxsize=1024)
def name_text(name: str) -> str:
    """Just under the origin."""
    rows = enumerate(_lines(name), 1)
    return "".join([f'<text y="{NAME_SIZE * row}">{escape(line)}</text>' for row, line in rows])


def kept_on_picture(fief: Fief, geography: Geography, scale: float) -> Fief:
    """Moved in from the edge just enough for its castle and name to be whole."""
    lines = _lines(fief.name)
    side = max(_half_width(lines, NAME_SIZE), CASTLE_WIDTH / 2) * scale
    x = min(max(fief.x, side), geography.width - side)
    y = min(max(fief.y, CASTLE_HEIGHT * scale), geography.height - NAME_SIZE * (len(lines) + 0.4) * scale)
    return fief.model_copy(update={"x": round(x), "y": round(y)})


def enlarged_names(fiefs: list[Fief], window: MapWindow, drop: int) -> str:
    """For a few fiefs of a map that is fitted to a phone. Each keeps within the window, and below any in its way."""
    if not fiefs:
        return ""
    size = window.name_size_on_phone
    left = window.left / window.scale
    right = (window.left + window.width) / window.scale
    written: list[_WrittenName] = []
    texts = []
    for fief in sorted(fiefs, key=lambda fief: fief.y):
        lines = _lines(fief.name)
        half = _half_width(lines, size)
        x, y = window.place_of(fief)
        x = round(min(max(x, left + half), right - half))
        in_the_way = [name.foot for name in written if name.left < x + half and x - half < name.right]
        y = round(max([y + drop, *in_the_way]))
        written.append(_WrittenName(left=x - half, right=x + half, foot=y + size * len(lines)))
        texts += [f'<text x="{x}" y="{y + size * row}">{escape(line)}</text>' for row, line in enumerate(lines, 1)]
    return f'<g class="called" transform="scale({window.scale})" font-size="{size}">{"".join(texts)}</g>'


def _half_width(lines: list[str], size: int) -> float:
    return max(map(len, lines)) * size * LETTER_WIDTH / 2


def _lines(name: str) -> list[str]:
    return [name] if len(name) <= LONGEST_LINE else wrap(name, LONGEST_LINE) or [""]
