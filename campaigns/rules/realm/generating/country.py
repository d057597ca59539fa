"""What covers the land: mountains, hills, woods and heath."""

from random import Random

import shapely
from shapely import LineString, MultiLineString, MultiPoint, Point, Polygon, STRtree

from campaigns.rules.realm.generating.names import Ground, name_width
from campaigns.rules.realm.generating.rivers import Course
from campaigns.rules.realm.generating.shapes import Noise, Spot, largest_part, scattered, symbol_data
from campaigns.rules.realm.geography import Fief


class Country:
    def __init__(self, chance: Random, plots: list[Polygon], rivers: list[Course]) -> None:
        self.land = largest_part(shapely.union_all(plots))
        self._chance = chance
        self._shore = self.land.exterior
        self._rivers = MultiLineString(rivers).simplify(2)
        shapely.prepare([self._shore, self._rivers])
        springs = MultiPoint([course[0] for course in rivers])
        relief = Noise(chance, 420)
        # The land is highest round the springs.
        spots = scattered(chance, self.land.buffer(-22, 2), 27)
        drops = shapely.distance(springs, _points(spots))
        heights = {spot: 60 * relief.at(*spot) - drop for spot, drop in zip(spots, drops, strict=True)}
        highest = sorted(spots, key=lambda spot: -heights[spot])
        self._peaks = highest[: len(spots) // 8]
        self._hills = highest[len(spots) // 8 : len(spots) // 4]
        self._uplands = STRtree(_points(self._peaks + self._hills))

        growth = Noise(chance, 330)
        spots = scattered(chance, self.land.buffer(-11, 2), 14 + len(plots) / 60)
        lowland = _clear_of(spots, self._uplands, 21)
        lowland.sort(key=lambda spot: -growth.at(*spot) - chance.uniform(0, 0.2))
        self._trees = lowland[: len(lowland) // 4]
        self._heath = chance.sample(lowland[len(lowland) // 2 :], len(lowland) // 45)
        self._woods = STRtree(_points(self._trees))

    def ground_of(self, plot: Polygon) -> Ground:
        grounds = {
            Ground.COAST: self._shore.intersects(plot),
            Ground.RIVER: self._rivers.intersects(plot),
            Ground.HILLS: len(self._uplands.query(plot, "contains")) > 7,
            Ground.WOODS: len(self._woods.query(plot, "contains")) > 18,
        }
        return self._chance.choice([ground for ground, is_so in grounds.items() if is_so] or [Ground.FIELDS])

    @staticmethod
    def room_for_name(plot: Polygon, x: int, y: int) -> float:
        line = LineString([(x - 70, y + 13), (x + 70, y + 13)])
        beyond = line.difference(plot)
        return line.length if beyond.is_empty else 2 * beyond.distance(line.centroid) - 6

    def symbol_layers(self, fiefs: list[Fief]) -> dict[str, str]:
        """They keep clear of rivers, names, and the place where a castle may stand."""
        names = [_name_box(fief) for fief in fiefs]
        castles = [shapely.box(fief.x - 19, fief.y - 29, fief.x + 19, fief.y + 3) for fief in fiefs]
        taken = STRtree([*names, *castles, *shapely.get_parts(self._rivers)])
        pines = Noise(self._chance, 900)
        trees = _clear_of(self._trees, taken, 7)
        layers = {
            "heath": _clear_of(self._heath, taken, 8),
            "hills": _clear_of(self._hills, taken, 9),
            "peaks": _clear_of(self._peaks, taken, 10),
            "oaks": [spot for spot in trees if pines.at(*spot) < 0.2],
            "pines": [spot for spot in trees if pines.at(*spot) >= 0.2],
        }
        return {layer: symbol_data(sorted(spots, key=_back_to_front)) for layer, spots in layers.items()}


def _name_box(fief: Fief) -> Polygon:
    half = name_width(fief.name) / 2
    return shapely.box(fief.x - half, fief.y + 3, fief.x + half, fief.y + 20)


def _points(spots: list[Spot]) -> list[Point]:
    return list(shapely.get_parts(shapely.multipoints(spots)))


def _back_to_front(spot: Spot) -> Spot:
    return spot[1] // 10, spot[0]


def _clear_of(spots: list[Spot], things: STRtree, gap: float) -> list[Spot]:
    blocked = set(things.query(_points(spots), "dwithin", gap)[0].tolist())
    return [spot for index, spot in enumerate(spots) if index not in blocked]
