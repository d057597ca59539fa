"""Rivers, which rise far inland and follow the borders to the sea."""

from collections import Counter, defaultdict
from heapq import heappop, heappush
from itertools import groupby, pairwise
from math import dist
from random import Random
from typing import NamedTuple

from shapely import Polygon

from campaigns.rules.realm.generating.shapes import Spot, numbers, spots_of

# From its spring to the sea.
Course = list[Spot]
FIEFS_PER_MOUTH = 16
FIEFS_PER_SPRING = 10
# How much water must have run for a river to be drawn in each layer.
WIDTHS = {"rills": 0, "brooks": 45, "streams": 110, "rivers": 200, "great-rivers": 380}


class _Bend(NamedTuple):
    before: Spot
    corner: Spot
    after: Spot


def run_rivers(chance: Random, plots: list[Polygon]) -> list[Course]:
    ways, shore = _ways(plots)
    outlets = sorted(shore & ways.keys())
    mouths = [chance.choice(outlets)]
    for _ in range(1 + min(len(plots) // FIEFS_PER_MOUTH, 9)):
        mouths.append(max(chance.sample(outlets, 4), key=lambda spot: _gap(spot, mouths)))
    downstream = _drainage(ways, shore, mouths)
    springs = chance.sample(sorted(downstream), min(len(downstream), 4 * len(plots), 400))
    inland = {spring: _gap(spring, outlets) for spring in springs}
    dryness = dict.fromkeys(springs, 260.0)
    courses = []
    for _ in range(1 + len(plots) // FIEFS_PER_SPRING):
        course = [max(springs, key=lambda spring: min(inland[spring], 170) * dryness[spring] ** 2)]
        while course[-1] in downstream:
            course.append(downstream[course[-1]])
        courses.append(course)
        dryness = {spring: min(dry, _gap(spring, course[::4])) for spring, dry in dryness.items()}
    return courses


def river_layers(courses: list[Course]) -> dict[str, str]:
    """A river widens with all the water above it. A tributary is drawn only as far as the river that it joins."""
    water: defaultdict[Spot, float] = defaultdict(float)
    reaches = []
    for course in courses:
        own = next((index for index, spot in enumerate(course) if spot in water), len(course) - 1)
        reaches.append(course[: own + 1])
        run = 0.0
        for index, (above, spot) in enumerate(pairwise(course)):
            run += dist(above, spot) if index < own else 0
            water[spot] += run
    layers = dict.fromkeys(WIDTHS, "")
    for reach in reaches:
        bends = map(_Bend, [reach[0], *reach], reach, [*reach[1:], reach[-1]])
        for layer, stretch in groupby(bends, key=lambda bend: _layer(water[bend.before])):
            layers[layer] += _curve_data(list(stretch))
    return layers


def _layer(water: float) -> str:
    return [layer for layer, least in WIDTHS.items() if water >= least][-1]


def _curve_data(bends: list[_Bend]) -> str:
    """Rounds each corner, from the middle of the stretch before it to the middle of the one after."""
    steps: list[int] = []
    for before, corner, after in bends:
        x, y = _between(before, corner)
        to_x, to_y = _between(corner, after)
        steps += [round(corner[0]) - x, round(corner[1]) - y, to_x - x, to_y - y]
    start = _between(bends[0].before, bends[0].corner)
    return f"M{numbers(start)}q{numbers(steps)}"


def _between(one: Spot, other: Spot) -> tuple[int, int]:
    return round((one[0] + other[0]) / 2), round((one[1] + other[1]) / 2)


def _gap(spot: Spot, others: list[Spot]) -> float:
    return min([dist(spot, other) for other in others])


def _ways(plots: list[Polygon]) -> tuple[dict[Spot, list[Spot]], set[Spot]]:
    """Where each point of an inland border leads, and the points of the shore."""
    sides = Counter((min(side), max(side)) for plot in plots for side in pairwise(spots_of(plot)))
    ways = defaultdict(list)
    shore = set()
    for (one, other), fiefs in sides.items():
        if fiefs == 1:
            shore |= {one, other}
        else:
            ways[one].append(other)
            ways[other].append(one)
    return ways, shore


def _drainage(ways: dict[Spot, list[Spot]], shore: set[Spot], mouths: list[Spot]) -> dict[Spot, Spot]:
    """The next point on the shortest way to a mouth."""
    downstream = {}
    edge = sorted((0.0, mouth) for mouth in mouths)
    while edge:
        length, spot = heappop(edge)
        for above in ways[spot]:
            if above not in downstream and above not in shore:
                downstream[above] = spot
                heappush(edge, (length + dist(spot, above), above))
    return downstream
