"""Makes a realm from a seed. Only this package imports Shapely, which is slow to load.

A fief is about 100 units across, and its name is written 18 units high.
"""

from random import Random

from campaigns.rules.realm.generating.borders import divide, neighbours_of
from campaigns.rules.realm.generating.centres import centres_of
from campaigns.rules.realm.generating.coast import raise_island
from campaigns.rules.realm.generating.country import Country
from campaigns.rules.realm.generating.names import PlaceNamer
from campaigns.rules.realm.generating.rivers import river_layers, run_rivers
from campaigns.rules.realm.generating.sea import sea_layers
from campaigns.rules.realm.generating.shapes import outline_data
from campaigns.rules.realm.geography import FEWEST_GENERATED_FIEFS, FIEFS_PER_PLAYER, MOST_FIEFS, Fief, Geography


def generate(seed: int, players: int) -> Geography:
    chance = Random(seed)
    count = min(max(players * FIEFS_PER_PLAYER, FEWEST_GENERATED_FIEFS), MOST_FIEFS)
    island = raise_island(chance, count)
    plots = divide(chance, island.land, count)
    rivers = run_rivers(chance, plots)
    country = Country(chance, plots, rivers)
    namer = PlaceNamer(chance)
    fiefs = []
    places = zip(plots, centres_of(plots), neighbours_of(plots), strict=True)
    for number, (plot, (x, y), neighbours) in enumerate(places, 1):
        name = namer.name(country.ground_of(plot), country.room_for_name(plot, x, y))
        fiefs.append(Fief(number=number, name=name, x=x, y=y, outline=outline_data(plot), neighbours=neighbours))
    terrain = {
        "coast": "".join(outline_data(shape) for shape in [country.land, *island.islets]),
        **river_layers(rivers),
        **country.symbol_layers(fiefs),
        **sea_layers(chance, island),
    }
    return Geography(width=island.width, height=island.height, fiefs=fiefs, terrain=terrain)
