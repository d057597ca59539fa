"""Generated realms, and their pictures."""

import gzip
import re
from functools import cache
from itertools import accumulate
from random import Random
from xml.etree import ElementTree

import pytest
import shapely

from campaigns.pictures.realm import Lord, realm_svg, tint_svg
from campaigns.rules.realm.generating import generate
from campaigns.rules.realm.generating.names import name_width
from campaigns.rules.realm.geography import Fief, Geography
from campaigns.rules.realm.holdings import Holding
from campaigns.rules.warlords.heraldry import starting_arms
from tests.realm.cast import grid

realm = cache(generate)
REALMS = [(1, 1), (2, 4), (3, 12), (4, 60)]


def shape(data):
    values = [int(value) for value in re.findall(r"-?\d+", data.partition("z")[0])]
    return shapely.Polygon(zip(accumulate(values[::2]), accumulate(values[1::2]), strict=True))


def lords_for(players):
    chance = Random(1)
    return {seat: Lord(f"Warlord {seat}", starting_arms(chance, [])) for seat in range(1, players + 1)}


def all_held(geography, players):
    """Each fief goes to the nearest castle, and every tenth is burned."""
    castles = geography.fiefs[::5][:players]
    holdings = {}
    for fief in geography.fiefs:
        castle = min(castles, key=lambda castle: (castle.x - fief.x) ** 2 + (castle.y - fief.y) ** 2)
        holdings[fief.number] = Holding(castles.index(castle) + 1, castle is fief, fief.number % 10 == 0)
    return holdings


def drawn(geography, players=2, **options):
    return realm_svg(geography, all_held(geography, players), lords_for(players), description="A realm", **options)


def texts(svg, tag):
    return [element.text for element in ElementTree.fromstring(svg).iter(tag)]


def test_a_realm_has_five_fiefs_a_player_and_at_least_twenty():
    assert [len(realm(*each).fiefs) for each in REALMS] == [20, 20, 60, 300]


def test_a_seed_always_gives_the_same_realm():
    assert generate(2, 4) == realm(2, 4) != realm(1, 1)


@pytest.mark.parametrize(("seed", "players"), REALMS)
def test_fiefs_tile_the_land_and_hold_their_centres(seed, players):
    geography = realm(seed, players)
    land = shape(geography.terrain["coast"])
    plots = [shape(fief.outline) for fief in geography.fiefs]
    assert shapely.union_all(plots).equals(land)
    assert sum(plot.area for plot in plots) == land.area
    assert shapely.box(0, 0, geography.width, geography.height).contains(land)
    assert all(shapely.contains_xy(plot, fief.x, fief.y) for plot, fief in zip(plots, geography.fiefs, strict=True))


@pytest.mark.parametrize(("seed", "players"), REALMS)
def test_names_are_unique_and_clear_of_other_names_and_castles(seed, players):
    fiefs = realm(seed, players).fiefs
    assert len({fief.name for fief in fiefs}) == len(fiefs)
    names = [shapely.box(f.x - name_width(f.name) / 2, f.y + 4, f.x + name_width(f.name) / 2, f.y + 22) for f in fiefs]
    castles = [shapely.box(f.x - 24, f.y - 37, f.x + 26, f.y + 3) for f in fiefs]
    assert len(shapely.STRtree(names + castles).query(names, "intersects")[0]) == len(names)


def test_pictures_keep_to_their_weights():
    whole = drawn(realm(4, 60), 60, link=lambda fief: f"/c/the-long-war/map/{fief}/")
    assert len(gzip.compress(whole.encode(), 6)) < 45_000
    assert len(gzip.compress(drawn(realm(3, 12), 12, small=True).encode(), 6)) < 11_500


def test_two_maps_on_a_page_share_no_id_and_each_has_all_that_it_refers_to():
    maps = [drawn(realm(3, 12), 12), drawn(realm(3, 12), 12, focus=[9], marked=[9])]
    ids = [re.findall(r' id="([^"]+)"', svg) for svg in maps]
    assert len({*ids[0], *ids[1]}) == len(ids[0]) + len(ids[1])
    for svg, own in zip(maps, ids, strict=True):
        assert set(re.findall(r'(?:href="|url\()#([^")]+)', svg)) <= set(own)
        assert "style" not in svg


def test_each_fief_says_in_words_who_holds_it():
    holdings = {1: Holding(1, is_castle=True), 2: Holding(1, is_burned=True)}
    titles = texts(realm_svg(grid(), holdings, lords_for(1), description="A realm"), "title")
    assert titles[:3] == ["Fief 1, castle of Warlord 1", "Fief 2, held by Warlord 1, burned", "Fief 3, unheld"]


def test_a_small_map_names_only_what_is_marked():
    assert texts(drawn(grid(), small=True, marked=[7]), "text") == ["Fief 7"]


def test_names_stay_text_on_an_uploaded_picture():
    geography = Geography(width=1000, height=700, fiefs=[Fief(number=1, name='<b> & "Co"', x=5, y=5)])
    lords = {1: lords_for(1)[1]._replace(name="<i>")}
    svg = realm_svg(geography, {1: Holding(1)}, lords, description='"<', picture_url="/picture?a&b")
    assert texts(svg, "title") == ['<b> & "Co", held by <i>']
    assert texts(svg, "text") == ['<b> & "Co"']


def test_a_fief_in_the_corner_of_a_picture_is_drawn_whole():
    geography = Geography(width=1000, height=700, fiefs=[Fief(number=1, name="Ashcombe", x=0, y=700)])
    x, y = re.findall(r"translate\((\d+) (\d+)\)", drawn(geography, 1, picture_url="/picture"))[-1]
    assert int(x) > 50
    assert int(y) < 670


def test_no_two_holders_share_a_tint_unless_they_share_a_faction():
    lords = lords_for(60)
    assert len({tint_svg(seat, lords) for seat in lords}) == 60
    allies = {seat: lords[seat]._replace(faction_colour="red") for seat in (1, 2)}
    assert tint_svg(1, allies) == tint_svg(2, allies)
