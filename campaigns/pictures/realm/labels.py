"""The names on a map."""

from html import escape
from textwrap import wrap

from campaigns.pictures.realm.view import MapWindow
from campaigns.rules.realm.geography import Fief

SIZE = 16
LONGEST_LINE = 13
LETTER_WIDTH = 0.56


def names(fiefs: list[Fief], window: MapWindow) -> str:
    return f'<g class="names" font-size="{SIZE}">{"".join(_text(f.name, *window.place_of(f), SIZE) for f in fiefs)}</g>'


def enlarged_names(fiefs: list[Fief], window: MapWindow, drop: int) -> str:
    """For a few fiefs of a map that is fitted to a phone. Each keeps within the window, and below any in its way."""
    size = round(SIZE * window.phone_enlargement)
    left, right = window.left / window.scale, (window.left + window.width) / window.scale
    written: list[tuple[float, float, float]] = []
    texts = []
    for fief in sorted(fiefs, key=lambda fief: fief.y):
        lines = _lines(fief.name)
        half = max(map(len, lines)) * size * LETTER_WIDTH / 2
        x, y = window.place_of(fief)
        x = round(min(max(x, left + half), right - half))
        y = round(max([y + drop, *(foot for start, end, foot in written if start < x + half and x - half < end)]))
        written.append((x - half, x + half, y + size * len(lines)))
        texts.append(_text(fief.name, x, y, size))
    return f'<g class="names called" font-size="{size}">{"".join(texts)}</g>'


def _lines(name: str) -> list[str]:
    return [name] if len(name) <= LONGEST_LINE else wrap(name, LONGEST_LINE) or [""]


def _text(name: str, x: int, top: int, size: int) -> str:
    return "".join(
        [f'<text x="{x}" y="{top + size * row}">{escape(line)}</text>' for row, line in enumerate(_lines(name), 1)]
    )
