"""The buttons of table mode. Each carries its meaning as a line of words, which table-board.js also writes."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from campaigns.rules.refusal import refusal
from campaigns.rules.table_mode.tally import Mark, Undo

KEY = r"[a-z0-9]{8,32}"
NOT_UNDERSTOOD = "That button did not work. Load the page again."


class SpringAmbush(NamedTuple):
    owner: int
    number: int


class PlaceAmbush(NamedTuple):
    owner: int
    number: int
    cover: str
    place: str


Press = Mark | Undo | SpringAmbush | PlaceAmbush


def parse(words: str, cover: str = "", place: str = "", seen: int | None = None) -> Press:
    """Read `mark COUNTER NTH`, `undo KEY…`, `spring OWNER NUMBER` or `place OWNER NUMBER`. An owner is an index."""
    if found := re.fullmatch(r"mark (?P<counter>[a-z0-9-]{1,70}) (?P<nth>[0-9]{1,4})", words):
        return Mark(found["counter"], int(found["nth"]), seen)
    if found := re.fullmatch(f"undo(?P<keys>( {KEY})+)", words):
        return Undo(tuple(found["keys"].split()), seen)
    if found := re.fullmatch(r"(?P<verb>spring|place) (?P<owner>[0-9]) (?P<number>[0-9]{1,2})", words):
        owner = int(found["owner"])
        number = int(found["number"])
        return SpringAmbush(owner, number) if found["verb"] == "spring" else PlaceAmbush(owner, number, cover, place)
    raise refusal("unknown-press", NOT_UNDERSTOOD)


def mark_words(counter: str, nth: int) -> str:
    return f"mark {counter} {nth}"


def undo_words(keys: Iterable[str]) -> str:
    return "undo " + " ".join(keys)
