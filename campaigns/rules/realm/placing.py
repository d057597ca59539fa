"""Placing named fiefs on a picture of one's own."""

from collections.abc import Sequence
from math import dist
from typing import NamedTuple

from campaigns.rules.realm.geography import MOST_FIEFS, Fief, Geography
from campaigns.rules.refusal import Problem
from campaigns.rules.words import counted, folded

# The longer side of the realm, in its own units.
_SIDE = 1000
# In percent. Two fiefs that are nearer than this could not be told apart.
_LEAST_GAP = 1


class Pin(NamedTuple):
    """A fief's place, in percent of the picture from its left and from its top."""

    name: str
    across: float
    down: float

    def is_near(self, other: "Pin") -> bool:
        return dist((self.across, self.down), (other.across, other.down)) < _LEAST_GAP


def is_placed(pin: Pin, pins: Sequence[Pin]) -> bool:
    """Whether placing it would only repeat a press."""
    return any(other.name == pin.name and other.is_near(pin) for other in pins)


def placing_problem(pin: Pin, others: Sequence[Pin]) -> Problem | None:
    for other in others:
        if folded(other.name) == folded(pin.name):
            return Problem("fief-name-taken", f"There is already a fief called {other.name}. Choose another name.")
        if other.is_near(pin):
            return Problem("fief-place-taken", f"{other.name} is already there. Choose a place a little further off.")
    return room_problem(len(others))


def room_problem(fiefs: int) -> Problem | None:
    if fiefs < MOST_FIEFS:
        return None
    return Problem("too-many-fiefs", f"A map has room for {MOST_FIEFS} fiefs, and this one is full.")


def shortage(fiefs: int, players: int) -> Problem | None:
    missing = max(players, 1) - fiefs
    if missing <= 0:
        return None
    return Problem("too-few-fiefs", f"Each player needs a fief for a castle, so place {counted(missing, 'more fief')}.")


def geography_of(pins: Sequence[Pin], picture_width: int, picture_height: int) -> Geography:
    scale = _SIDE / max(picture_width, picture_height)
    blank = Geography(width=round(picture_width * scale) or 1, height=round(picture_height * scale) or 1, fiefs=[])
    return with_fiefs(blank, pins, since_moment=0)


def with_fiefs(geography: Geography, pins: Sequence[Pin], *, since_moment: int) -> Geography:
    added = [
        Fief(
            number=number,
            name=pin.name,
            x=round(pin.across * geography.width / 100),
            y=round(pin.down * geography.height / 100),
            since_moment=since_moment,
        )
        for number, pin in enumerate(pins, len(geography.fiefs) + 1)
    ]
    return geography.model_copy(update={"fiefs": [*geography.fiefs, *added]})


def pins_of(geography: Geography) -> list[Pin]:
    return [
        Pin(fief.name, round(100 * fief.x / geography.width, 1), round(100 * fief.y / geography.height, 1))
        for fief in geography.fiefs
    ]
