"""The island and its islets."""

from math import cos, sin, sqrt, tau
from random import Random
from typing import NamedTuple

import shapely
from shapely import Point, Polygon, affinity

from campaigns.rules.realm.generating.shapes import Noise, Spot, largest_part, ragged, scattered, spots_of

FIEF_AREA = 10_400
# The share of its frame that the land is to fill, that frame's shape, and how many islands are tried for a fit.
LAND_SHARE = 0.63
ASPECT = 1.42
TRIES = 6
COLUMNS = 44
ROWS = 32
SEA_MARGIN = 52


class Island(NamedTuple):
    land: Polygon
    islets: list[Polygon]
    width: int
    height: int


def raise_island(chance: Random, fiefs: int) -> Island:
    land = _shore(chance, _landmass(chance, fiefs), step=11 + fiefs / 40)
    left, top, right, bottom = land.bounds
    width = round(max(right - left, (bottom - top) * 1.36) + 2 * SEA_MARGIN)
    height = round(bottom - top + 2 * SEA_MARGIN)
    land = affinity.translate(land, (width - left - right) / 2, (height - top - bottom) / 2)
    return Island(land, _islets(chance, land, width, height), width, height)


def _landmass(chance: Random, fiefs: int) -> Polygon:
    """With no neck of land too thin for a fief, and with bays and headlands enough."""
    shapes = []
    for _ in range(TRIES):
        shape = _scaled(_high_ground(chance, fiefs), fiefs)
        shapes.append(_scaled(largest_part(shape.buffer(16, 3).buffer(-46, 3).buffer(30, 3)), fiefs))
        if _misfit(shapes[-1]) < 0.04:
            break
    return min(shapes, key=_misfit)


def _misfit(shape: Polygon) -> float:
    left, top, right, bottom = shape.bounds
    aspect = (right - left) / (bottom - top)
    return abs(shape.area / shape.envelope.area - LAND_SHARE) + abs(aspect - ASPECT) / 4


def _scaled(shape: Polygon, fiefs: int) -> Polygon:
    scale = sqrt(fiefs * FIEF_AREA / shape.area)
    return affinity.scale(shape, scale, scale)


def _high_ground(chance: Random, fiefs: int) -> Polygon:
    broad = Noise(chance, 21)
    fine = Noise(chance, 8 if fiefs > 40 else 11)

    def height(cell: Spot) -> float:
        x, y = cell
        from_middle: float = abs(2 * x / COLUMNS - 1) ** 2.6 + abs(2 * y / ROWS - 1) ** 2.6
        return 0.5 * broad.at(x, y) + 0.3 * fine.at(x, y) - 1.25 * from_middle

    cells = sorted(((x, y) for x in range(COLUMNS) for y in range(ROWS)), key=height, reverse=True)
    xs, ys = zip(*cells[: len(cells) // 2], strict=True)
    squares = shapely.box(xs, ys, [x + 1 for x in xs], [y + 1 for y in ys])
    return largest_part(largest_part(shapely.coverage_union_all(squares)).simplify(0.75).buffer(0))


def _shore(chance: Random, shape: Polygon, step: float) -> Polygon:
    line = ragged(chance, spots_of(shape.simplify(7).segmentize(90)), step, roughness=0.23)
    return largest_part(Polygon(line).buffer(0))


def _islets(chance: Random, land: Polygon, width: int, height: int) -> list[Polygon]:
    rough = land.simplify(6)
    offshore = rough.buffer(70).difference(rough.buffer(30)).intersection(shapely.box(46, 46, width - 46, height - 46))
    spots = scattered(chance, offshore, 34)
    islets: list[Polygon] = []
    for middle in chance.sample(spots, min(len(spots), 1 + width // 420)):
        group = sorted(spots, key=lambda spot: abs(spot[0] - middle[0]) + abs(spot[1] - middle[1]))
        for spot, radius in zip(group, (21, 12, 8), strict=False):
            islet = _islet(chance, Point(spot), radius)
            if all(islet.distance(other) > 5 for other in [land, *islets]):
                islets.append(islet)
    return islets


def _islet(chance: Random, middle: Point, radius: float) -> Polygon:
    reaches = [(turn * tau / 6, radius * chance.uniform(0.6, 1.2)) for turn in range(6)]
    corners = [(middle.x + reach * cos(angle), middle.y + 0.8 * reach * sin(angle)) for angle, reach in reaches]
    return largest_part(Polygon(ragged(chance, [*corners, corners[0]], 8, roughness=0.2)).buffer(0))
