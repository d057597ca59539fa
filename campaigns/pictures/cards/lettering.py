"""Text that fits. SVG does not wrap, so lines are measured here, in the font that will draw them."""

import unicodedata
from functools import cache, lru_cache
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from anyascii import anyascii

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont

Face = Literal["Regular", "Bold", "Italic"]
Anchor = Literal["start", "middle", "end"]

LINE_HEIGHT = 1.16
# A label shrinks by these steps, but not below the smallest size, before it is cut short.
_SCALES = (1, 0.88, 0.78, 0.69, 0.6, 0.52, 0.45, 0.39)
_SMALLEST_SIZE = 16
# From the middle of a line down to its baseline, as a share of its size.
_BASELINE = 0.31
_MEASURED_SIZE = 1000
_FACE_ATTRIBUTES = {"Regular": "", "Bold": ' font-weight="700"', "Italic": ' font-style="italic"'}


class Style(NamedTuple):
    size: float
    colour: str
    face: Face = "Regular"
    # Added after each letter.
    spacing: float = 0


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float


@cache
def _font(face: Face) -> "FreeTypeFont":
    from PIL import ImageFont  # noqa: PLC0415

    path = Path(__file__).with_name("fonts") / f"Vollkorn-{face}.ttf"
    return ImageFont.truetype(path, _MEASURED_SIZE, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def _advance(character: str, face: Face) -> float:
    """It is 0 for a character that the font lacks."""
    return _font(face).getlength(character) / _MEASURED_SIZE


def width_of(text: str, style: Style) -> float:
    return sum(_advance(character, style.face) * style.size + style.spacing for character in text)


def writable(text: str) -> str:
    """A letter that the font lacks is spelled in Latin ones. A sign that it lacks, such as an emoji, is left out."""
    return " ".join("".join(map(_written, unicodedata.normalize("NFC", text))).split())


def _written(character: str) -> str:
    if character.isspace():
        return " "
    if character.isprintable() and _advance(character, "Regular"):
        return character
    return anyascii(character) if _is_part_of_a_word(character) else ""


def _is_part_of_a_word(character: str) -> bool:
    """Many scripts write their vowels as marks."""
    return unicodedata.category(character)[0] in "LMN"


def wrapped(text: str, style: Style, width: float) -> list[str]:
    """A word that is wider than a line is broken."""
    lines = [""]
    for word in writable(text).split():
        joined = f"{lines[-1]} {word}".lstrip()
        if width_of(joined, style) <= width:
            lines[-1] = joined
            continue
        if lines[-1]:
            lines.append("")
        for character in word:
            if lines[-1] and width_of(lines[-1] + character, style) > width:
                lines.append("")
            lines[-1] += character
    return lines


def label(text: str, style: Style, box: Box, anchor: Anchor = "start") -> str:
    """Midway down the box, and as large as fits it. What would have to be too small is cut short."""
    scales = [scale for scale in _SCALES if scale == 1 or style.size * scale >= _SMALLEST_SIZE]
    unbroken = width_of(writable(text), style)
    if unbroken * _SCALES[1] <= box.width < unbroken:
        # A little smaller is better than one word on a second line.
        scales = scales[1:] or scales
    for scale in scales:
        fitted = style._replace(size=style.size * scale, spacing=style.spacing * scale)
        lines = wrapped(text, fitted, box.width)
        most_lines = max(int(box.height / (fitted.size * LINE_HEIGHT)), 1)
        if len(lines) <= most_lines:
            return _set(lines, fitted, box, anchor)
    *whole, last = lines[:most_lines]
    return _set([*whole, f"{last[:-2].rstrip()}…"], fitted, box, anchor)


def paragraph(text: str, style: Style, left: float, width: float) -> tuple[float, str]:
    """Its height and its lines, from the top down and at full size."""
    lines = wrapped(text, style, width)
    height = len(lines) * style.size * LINE_HEIGHT
    return height, _set(lines, style, Box(left, 0, width, height), "start")


def _set(lines: list[str], style: Style, box: Box, anchor: Anchor) -> str:
    x = box.left + box.width * {"start": 0, "middle": 0.5, "end": 1}[anchor]
    step = style.size * LINE_HEIGHT
    first = box.top + (box.height - step * (len(lines) - 1)) / 2 + style.size * _BASELINE
    attributes = (
        f'font-size="{style.size:.1f}" fill="{style.colour}" text-anchor="{anchor}" '
        f'letter-spacing="{style.spacing:.1f}"{_FACE_ATTRIBUTES[style.face]}'
    )
    return "".join(
        f'<text x="{x:.1f}" y="{first + step * row:.1f}" {attributes}>{escape(line)}</text>'
        for row, line in enumerate(lines)
        if line
    )
