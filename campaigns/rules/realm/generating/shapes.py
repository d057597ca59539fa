"""Noise, ragged lines and compact path data."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import cos, dist, sin, tau
from random import Random

import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

Spot = tuple[float, float]


class Noise:
    """A smooth field, mostly between -1 and 1, with features about as far apart as the wavelength."""

    def __init__(self, chance: Random, wavelength: float) -> None:
        self._waves = []
        for turn in range(5):
            angle = (turn + chance.random()) * tau / 10
            pitch = tau / wavelength * chance.uniform(0.7, 1.4)
            self._waves.append((pitch * cos(angle), pitch * sin(angle), chance.uniform(0, tau)))

    def at(self, x: float, y: float) -> float:
        return sum([sin(x * across + y * down + phase) for across, down, phase in self._waves]) / 2.5


def ragged(chance: Random, line: Sequence[Spot], step: float, roughness: float) -> list[Spot]:
    """Pushes the middle of each stretch aside, again and again, until none is longer than the step."""
    spots = [line[0]]
    ahead = list(reversed(line[1:]))
    while ahead:
        x, y = spots[-1]
        to_x, to_y = ahead[-1]
        if dist(spots[-1], ahead[-1]) <= step:
            spots.append(ahead.pop())
        else:
            push = chance.choice((-1, 1)) * chance.uniform(0.3, 1) * roughness
            ahead.append(((x + to_x) / 2 + (to_y - y) * push, (y + to_y) / 2 - (to_x - x) * push))
    return spots


def spots_of(shape: BaseGeometry) -> list[Spot]:
    return [(x, y) for x, y in shapely.get_coordinates(shape).tolist()]


def largest_part(shape: BaseGeometry) -> Polygon:
    """Without its holes."""
    return Polygon(max(shapely.get_parts(shape), key=lambda part: part.area).exterior)


def scattered(chance: Random, within: BaseGeometry, spacing: float) -> list[Spot]:
    """Staggered rows, shaken a little, from the top down."""
    if within.is_empty:
        return []
    left, top, right, bottom = within.bounds
    spots = [
        (
            left + (column + row % 2 / 2 + chance.uniform(-0.22, 0.22)) * spacing,
            top + (row + chance.uniform(-0.25, 0.25)) * spacing * 0.75,
        )
        for row in range(int((bottom - top) / spacing / 0.75) + 1)
        for column in range(int((right - left) / spacing) + 1)
    ]
    shapely.prepare(within)
    return [spot for spot, inside in zip(spots, shapely.contains_xy(within, spots), strict=True) if inside]


def numbers(values: Iterable[int]) -> str:
    return " ".join(map(str, values)).replace(" -", "-")


def line_data(line: Sequence[Spot]) -> str:
    spots = [(round(x), round(y)) for x, y in line]
    steps = [step for (x, y), (to_x, to_y) in pairwise(spots) for step in (to_x - x, to_y - y)]
    return f"M{numbers(spots[0])}l{numbers(steps)}"


def outline_data(shape: Polygon) -> str:
    return f"{line_data(spots_of(shape.exterior)[:-1])}z"


def symbol_data(spots: Sequence[Spot]) -> str:
    """The last point is doubled, since the end of a path bears no symbol."""
    return line_data([*spots, spots[-1]]) if spots else ""
