"""Divides the land into fiefs that tile it, with every corner at whole numbers."""

from itertools import repeat
from math import dist
from random import Random

import shapely
from shapely import LineString, MultiPoint, Polygon, STRtree, affinity

from campaigns.rules.realm.generating.shapes import Noise, Spot, largest_part, ragged, scattered, spots_of

# Fiefs are wider than they are tall, as their names are.
STRETCH = 1.22
RELAXATIONS = 7


def divide(chance: Random, land: Polygon, count: int) -> list[Polygon]:
    """In reading order."""
    squeezed = affinity.scale(largest_part(land.simplify(5)), 1 / STRETCH, 1, origin=(0, 0))
    sites = _relaxed(_spread(chance, squeezed, count), squeezed)
    # A great realm has plainer borders, to keep its page small.
    borders = _borders(chance, sites, squeezed, step=13 + count / 16)
    lines = shapely.union_all([land.exterior, *borders], grid_size=1)
    faces = list(shapely.get_parts(shapely.polygonize([lines])))
    # Rounding can close the mouth of an inlet, which then becomes land.
    solid = largest_part(shapely.coverage_union_all(_within(land, faces)))
    plots = _merged(_within(solid, faces), count)
    return sorted(plots, key=lambda plot: (plot.centroid.y // 90, plot.centroid.x))


def neighbours_of(plots: list[Polygon]) -> list[list[int]]:
    """By their numbers, from 1."""
    corners = [set(spots_of(plot)) for plot in plots]
    tree = STRtree(plots)
    return [
        sorted(int(other) + 1 for other in tree.query(plot) if other != index and corners[index] & corners[other])
        for index, plot in enumerate(plots)
    ]


def _spread(chance: Random, land: Polygon, count: int) -> list[Spot]:
    """Each is as far as can be from those before it."""
    spots = scattered(chance, land.buffer(-18), 46)
    gaps = [chance.uniform(1e6, 2e6) for _ in spots]
    sites = []
    for _ in range(count):
        site = spots[gaps.index(max(gaps))]
        sites.append(site)
        distances = map(dist, spots, repeat(site))
        gaps = [old if old < new else new for old, new in zip(gaps, distances, strict=True)]
    return sites


def _relaxed(sites: list[Spot], land: Polygon) -> list[Spot]:
    shapely.prepare(land)
    for _ in range(RELAXATIONS):
        cells = shapely.get_parts(shapely.voronoi_polygons(MultiPoint(sites), extend_to=land))
        ashore = [cell if land.contains(cell) else largest_part(cell.intersection(land)) for cell in cells]
        sites = [(cell.centroid.x, cell.centroid.y) for cell in ashore]
    return sites


def _borders(chance: Random, sites: list[Spot], land: Polygon, step: float) -> list[LineString]:
    edges = shapely.voronoi_polygons(MultiPoint(sites), extend_to=land.buffer(60), only_edges=True)
    across = Noise(chance, 260)
    down = Noise(chance, 260)
    borders = []
    for edge in shapely.get_parts(edges.intersection(land.buffer(50))):
        bent = [(x * STRETCH + 10 * across.at(x, y), y + 10 * down.at(x, y)) for x, y in spots_of(edge)]
        borders.append(LineString(ragged(chance, spots_of(LineString(bent).segmentize(85)), step, roughness=0.19)))
    return borders


def _within(land: Polygon, faces: list[Polygon]) -> list[Polygon]:
    shapely.prepare(land)
    return [face for face in faces if land.contains(face.representative_point())]


def _merged(faces: list[Polygon], count: int) -> list[Polygon]:
    """A scrap, such as one cut off by a bay, joins the neighbour that it has the longest border with."""
    plots = sorted(faces, key=lambda face: -face.area)
    while len(plots) > count:
        scrap = plots.pop()
        near = [int(index) for index in shapely.intersects(scrap, plots).nonzero()[0]]
        shared = {index: scrap.intersection(plots[index]).length for index in near}
        if any(shared.values()):
            heir = max(shared, key=lambda index: shared[index])
            plots[heir] = largest_part(plots[heir].union(scrap))
    return plots
