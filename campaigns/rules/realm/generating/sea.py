"""The ornaments of the sea: a compass rose, ships, a serpent and waves."""

from random import Random

import shapely
from shapely import Point

from campaigns.rules.realm.generating.coast import Island
from campaigns.rules.realm.generating.shapes import Spot, scattered, symbol_data
from campaigns.rules.realm.geography import ornament_size

# Each in turn takes the widest water, if that has the room that it needs.
ORNAMENTS = (("compass", 0), ("ships", 40), ("serpents", 44), ("ships", 90), ("ships", 130))


def sea_layers(chance: Random, island: Island) -> dict[str, str]:
    frame = shapely.box(12, 12, island.width - 12, island.height - 12)
    shores = shapely.union_all([island.land, *island.islets]).simplify(4)
    water = frame.difference(shores)
    size = ornament_size(island.width)
    layers: dict[str, list[Spot]] = {layer: [] for layer, _ in ORNAMENTS}
    for layer, needed in ORNAMENTS:
        radius = shapely.maximum_inscribed_circle([water], 2)[0]
        if radius.length >= needed * size:
            x, y = radius.coords[0]
            is_grand = layer == "compass" and radius.length > 105 * size
            layers.setdefault("great-compass" if is_grand else layer, []).append((x, y))
            water = water.difference(Point(x, y).buffer(max(radius.length, 60 * size), 4))
    open_water = scattered(chance, water.buffer(-16 * size, 2).difference(shores.buffer(42, 2)), 58 * size)
    layers["waves"] = [spot for spot in open_water if chance.random() < 0.5]
    return {layer: symbol_data(spots) for layer, spots in layers.items()}
