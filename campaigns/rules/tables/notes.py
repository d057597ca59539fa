"""What the lines above and below a table say about its domain."""

import re
from collections.abc import Iterable
from contextlib import suppress

from campaigns.rules import points
from campaigns.rules.tables.cells import DASH

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNT = rf"([1-9]\d?|{'|'.join(_NUMBERS)})"
_NO_RANGE = rf"(?! ?(?:{DASH}|to|or) ?\d)"
_PERSONALITIES = re.compile(
    rf"(?:at most|up to|no more than|max(?:imum|\.)?(?: of)?|only) {_COUNT} personalit"
    rf"|personalit(?:y|ies)(?: limit)?\W{{1,3}}(?:at most |up to |max\.? )?{_COUNT}\b{_NO_RANGE}"
)
# A multiplier, taken whole. A range or a count of features is something else.
_TERRAIN = re.compile(
    r"terrain(?: features?)?\W{0,3}[x×*]? ?((?>(?:\d+ ?)?[½¼¾]|(?:\d+ )?\d/\d+|\d+, (?:5|[27]5)$|\d+(?:[.,]\d+)?))"
    rf"{_NO_RANGE}(?! (?:feature|piece))",
    re.MULTILINE,
)


def personalities(notes: Iterable[str]) -> int | None:
    if not (found := _PERSONALITIES.search(" ".join(notes).casefold())):
        return None
    count = found[1] or found[2]
    return int(count) if count.isdigit() else _NUMBERS.index(count) + 1


def terrain(notes: Iterable[str]) -> int | None:
    if found := _TERRAIN.search("\n".join(notes).casefold()):
        with suppress(ValueError):
            return points.parse(found[1].replace(", ", ","))
    return None


def domain_name(titles: Iterable[str]) -> str:
    """The first usable title, without a closing “domain” and not all in one case."""
    for title in titles:
        if re.search(r"[^\W\d]", title) and title.isprintable() and not re.match(r"(?i)sep=|#|```|sheet ?\d*$", title):
            name = re.sub(r"(?i)\s+domain$", "", title)[:80].strip()
            return name.title() if name.isupper() or name.islower() else name
    return "New domain"
