"""A round's dispatch as one picture: a crimson head, and two columns under it."""

from collections.abc import Callable, Iterator, Sequence
from itertools import compress, product
from math import ceil
from typing import TypeVar

from campaigns.pictures.cards import sections
from campaigns.pictures.cards.lettering import Box, Style, label
from campaigns.pictures.cards.pieces import (
    CREAM,
    CRIMSON,
    GOLD,
    INK,
    PALE_GOLD,
    Block,
    band,
    document,
    emblem,
    moved,
    rectangle,
    shield,
    stacked,
)
from campaigns.pictures.cards.realm import map_block
from campaigns.pictures.cards.sections import COLUMN
from campaigns.text.dispatch import Dispatch, FactionPlace, Meeting, NewsItem, TablePlace

WIDTH = 1440
# A club of 24 is shown whole. Of a larger one, the picture counts what it leaves out.
MOST_BATTLES = 12
MOST_PLACES = 24
MOST_ITEMS = 8

_EDGE = 48
_HEAD = 300
_BODY_TOP = 440
_BETWEEN_SECTIONS = 36
_Item = TypeVar("_Item")


def dispatch_svg(dispatch: Dispatch, realm_svg: str = "") -> str:
    """`realm_svg` is the map after the round, if there is one."""
    left, right = _columns(dispatch, realm_svg)
    height = ceil(_BODY_TOP + max(left.height, right.height) + 76)
    left_x = _EDGE if right.height else (WIDTH - COLUMN) / 2
    shapes = [
        _head(dispatch),
        label(dispatch.headline, Style(44, INK, "Italic"), Box(_EDGE, _HEAD + 28, WIDTH - 2 * _EDGE, 100), "middle"),
        moved(left.shapes, left_x, _BODY_TOP),
        moved(right.shapes, WIDTH - _EDGE - COLUMN, _BODY_TOP),
        rectangle(Box(0, height - 30, WIDTH, 6), GOLD),
        rectangle(Box(0, height - 24, WIDTH, 24), CRIMSON),
    ]
    return document(WIDTH, height, "".join(shapes))


def _head(dispatch: Dispatch) -> str:
    """A sole leader's arms hang on either side of the title."""
    number, _, name = dispatch.title.partition(": ")
    leaders = dispatch.leaders
    if len(leaders) == 1:
        supporters = [shield(leaders[0].warlord.arms, x, _HEAD / 2, 190, PALE_GOLD) for x in (150, WIDTH - 150)]
    else:
        supporters = [emblem("fleur-de-lis", x, _HEAD / 2, 150, GOLD) for x in (150, WIDTH - 150)]

    def line(text: str, style: Style, top: float, height: float) -> str:
        return label(text, style, Box(270, top, WIDTH - 540, height), "middle")

    lines = [
        line(dispatch.campaign.upper(), Style(34, PALE_GOLD, "Bold", spacing=4), 28, 64),
        line(name or number, Style(88, CREAM, "Bold"), 94, 116),
        line(f"The dispatch · {number}" if name else "The dispatch", Style(40, PALE_GOLD, "Italic"), 214, 56),
    ]
    return "".join([band(WIDTH, _HEAD), *supporters, *lines])


def _columns(dispatch: Dispatch, realm_svg: str) -> tuple[Block, Block]:
    """The battles head the left one, and the table the right. The rest go where they leave the two most even."""
    results = _section("Results", "sword", dispatch.results, MOST_BATTLES, lambda shown: [*map(sections.result, shown)])
    left = [*results, *_pairings(dispatch.to_fight_heading, dispatch.to_fight)]
    right = [*_table(dispatch), *_section("Factions", "tower", dispatch.factions, MOST_ITEMS, _faction_rows)]
    others = [
        *_land(dispatch, realm_svg),
        *_news("The fallen", "cross-formy", dispatch.deaths),
        *_news("Promotions", "mullet", dispatch.promotions),
        *_news("Sitting out", "crescent", dispatch.byes),
        *_pairings(dispatch.next_heading, dispatch.next_battles, dispatch.next_byes),
    ]
    left, right = min(_ways_to_share(left, right, others), key=lambda columns: max(map(_height, columns)))
    if not left:
        left, right = right, left
    return stacked(left, _BETWEEN_SECTIONS), stacked(right, _BETWEEN_SECTIONS)


def _ways_to_share(
    left: list[Block], right: list[Block], others: list[Block]
) -> Iterator[tuple[list[Block], list[Block]]]:
    for goes_left in product((True, False), repeat=len(others)):
        goes_right = [not each for each in goes_left]
        yield [*left, *compress(others, goes_left)], [*right, *compress(others, goes_right)]


def _height(column: list[Block]) -> float:
    return sum(block.height + _BETWEEN_SECTIONS for block in column)


def _section(
    title: str, charge: str, items: Sequence[_Item], most: int, draw: Callable[[Sequence[_Item]], list[Block]]
) -> list[Block]:
    """One block, or none if there is nothing to tell."""
    if not items:
        return []
    rest = [sections.remark(f"and {len(items) - most} more")] if len(items) > most else []
    return [stacked([sections.heading(title, charge), *draw(items[:most]), *rest], gap=14)]


def _news(title: str, charge: str, items: Sequence[NewsItem]) -> list[Block]:
    return _section(title, charge, items, MOST_ITEMS, lambda shown: [*map(sections.news_item, shown)])


def _pairings(title: str, battles: Sequence[Meeting], byes: Sequence[NewsItem] = ()) -> list[Block]:
    resting = [*map(sections.news_item, byes[:MOST_ITEMS])]
    return _section(title, "lion", battles, MOST_BATTLES, lambda shown: [sections.pairings(shown), *resting])


def _table(dispatch: Dispatch) -> list[Block]:
    def draw(shown: Sequence[TablePlace]) -> list[Block]:
        return [sections.table(shown, with_fiefs=dispatch.has_map)]

    return _section(dispatch.table_title, "crown", dispatch.table, MOST_PLACES, draw)


def _faction_rows(shown: Sequence[FactionPlace]) -> list[Block]:
    return [sections.factions(shown)]


def _land(dispatch: Dispatch, realm_svg: str) -> list[Block]:
    if not realm_svg:
        return []
    realm = map_block(realm_svg, COLUMN)
    if not dispatch.land:
        return [stacked([sections.heading("Land", "key"), realm], gap=14)]
    return _section("Land", "key", dispatch.land, MOST_ITEMS, lambda shown: [realm, *map(sections.news_item, shown)])
