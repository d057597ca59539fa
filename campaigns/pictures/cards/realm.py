"""A realm's map on a card, styled by the same file as on a page."""

import re
from functools import cache
from html import escape, unescape
from pathlib import Path

from django.contrib.staticfiles import finders

from campaigns.pictures.cards.lettering import writable
from campaigns.pictures.cards.pieces import INK, Block

_COMMENT_OR_MEDIA = re.compile(r"/\*.*?\*/|@media[^{]*\{(?:[^{}]*\{[^{}]*\})*\s*\}", re.DOTALL)
_VARIABLE = re.compile(r"(--[\w-]+):\s*([^;}]+);?")
_RULE = re.compile(r"([^{}]+)\{([^{}]*)\}")
_ANY_OF = re.compile(r":is\(([^)]*)\)")
_SIZE = re.compile(r'width="\d+" viewBox="\d+ \d+ (\d+) (\d+)"')
_SPOKEN = re.compile(r'<title>.*?</title>| aria-label="[^"]*"', re.DOTALL)
_NAME = re.compile(r"[^<>]+(?=</(?:text|tspan)>)")
# The compass's lines run far past the map, and resvg would spend most of its time on clipping them.
_NO_RHUMBS = ".rhumbs{display:none}"


def map_block(realm_svg: str, width: float) -> Block:
    """`realm_svg` is a whole map, as a page would show it. It is no higher than it is wide."""
    size = _SIZE.search(realm_svg)
    assert size
    across, down = map(int, size.groups())
    height = min(width * down / across, width)
    sized = _SIZE.sub(f'width="{width}" height="{height:.0f}" viewBox="0 0 {across} {down}"', realm_svg, count=1)
    return Block(height, f"<style>{_plain_styles()}{_NO_RHUMBS}</style>{_lettered(sized)}")


def _lettered(svg: str) -> str:
    """With its names in letters that the font has, and without the words that are only for a screen reader."""
    return _NAME.sub(lambda name: escape(writable(unescape(name[0]))), _SPOKEN.sub("", svg))


@cache
def _plain_styles() -> str:
    """The light theme of map.css, without the variables, `:is()` and media queries that resvg does not know."""
    source = _COMMENT_OR_MEDIA.sub("", Path(str(finders.find("styles/map.css"))).read_text(encoding="utf-8"))
    # The first value of each is the usual one.
    values = {"--serif": "Vollkorn", "--faction-black": INK} | dict(reversed(_VARIABLE.findall(source)))
    plain = re.sub(r"var\((--[\w-]+)\)", lambda used: values.get(used[1], "none"), _VARIABLE.sub("", source))
    return "".join(
        f"{each.strip()}{{{body}}}" for selector, body in _RULE.findall(plain) for each in _spelled(selector)
    )


def _spelled(selector: str) -> list[str]:
    any_of = _ANY_OF.search(selector)
    if not any_of:
        return [selector]
    before = selector[: any_of.start()]
    after = selector[any_of.end() :]
    return [each for choice in any_of[1].split(",") for each in _spelled(before + choice.strip() + after)]
