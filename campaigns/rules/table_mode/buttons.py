"""The buttons of table mode. Each carries its meaning as a line of words, which static/table-board.js also writes."""

import re
from typing import NamedTuple

from campaigns.rules.refusal import refusal
from campaigns.rules.table_mode.tally import Mark, Undo

KEY = r"[a-z0-9]{8,32}"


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
    if found := re.fullmatch(r"mark ([a-z0-9-]{1,70}) ([0-9]{1,4})", words):
        return Mark(found[1], int(found[2]), seen)
    if re.fullmatch(f"undo( {KEY})+", words):
        return Undo(tuple(words.split()[1:]), seen)
    if found := re.fullmatch(r"(spring|place) ([0-9]) ([0-9]{1,2})", words):
        owner = int(found[2])
        number = int(found[3])
        return SpringAmbush(owner, number) if found[1] == "spring" else PlaceAmbush(owner, number, cover, place)
    raise refusal("unknown-press", "That press was not understood. Load the page again.")
