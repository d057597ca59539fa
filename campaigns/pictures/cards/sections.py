"""The parts of a dispatch's picture. Each is one column wide."""

from collections.abc import Sequence

from campaigns.pictures.cards.lettering import Box, Style, label, paragraph, width_of, writable
from campaigns.pictures.cards.pieces import (
    CARD,
    CRIMSON,
    FACTION_PAINTS,
    GOLD,
    GOLD_WASH,
    GREEN,
    INK,
    LINE,
    SOFT,
    Block,
    emblem,
    moved,
    rectangle,
    shield,
    stacked,
)
from campaigns.text.dispatch import FactionPlace, Fighter, Meeting, NewsItem, TablePlace

COLUMN = 650
ROW = 62
MARGIN = 20

_HEADING = Style(30, CRIMSON, "Bold", spacing=2.5)
_NAME = Style(31, INK)
_STRONG = Style(31, INK, "Bold")
_FIGURE = Style(36, INK, "Bold")
_SENTENCE = Style(28, INK)
_ASIDE = Style(23, SOFT, "Italic")


def heading(title: str, charge: str) -> Block:
    text = writable(title.upper())
    words = label(text, _HEADING, Box(50, 0, COLUMN - 50, 50))
    end = min(50 + width_of(text, _HEADING) + 14, COLUMN)
    return Block(50, emblem(charge, 18, 24, 36, GOLD) + words + rectangle(Box(end, 24, COLUMN - end, 2), GOLD))


def remark(text: str) -> Block:
    return Block(36, label(text, _ASIDE._replace(size=26), Box(0, 0, COLUMN, 36), "middle"))


def _card(inside: Block) -> Block:
    whole = Box(0, 0, COLUMN, inside.height)
    ground = rectangle(whole, CARD, radius=10)
    return Block(inside.height, ground + inside.shapes + rectangle(whole, edge=LINE, radius=10))


def result(battle: Meeting) -> Block:
    """The winners are on gold."""
    title = label(battle.title, _ASIDE._replace(size=25), Box(MARGIN, 2, COLUMN - 170, 46))
    verdict = label(battle.verdict, _ASIDE, Box(COLUMN - 140, 2, 140 - MARGIN, 46), "end")
    first = [_fighter(each, has_won=battle.has_winner) for each in battle.first]
    second = [_fighter(each, has_won=False) for each in battle.second]
    between = Block(2, rectangle(Box(0, 0, COLUMN, 2), LINE))
    return _card(stacked([Block(46, title + verdict), *first, between, *second, Block(4)]))


def _fighter(fighter: Fighter, *, has_won: bool) -> Block:
    wash = rectangle(Box(0, 0, COLUMN, ROW + 0.5), GOLD_WASH) if has_won else ""
    fate_width = 110 if fighter.fate_label else 0
    name_box = Box(78, 0, COLUMN - 170 - fate_width, ROW)
    honor = "" if fighter.honor is None else f"{fighter.honor:+}"
    shapes = [
        wash,
        shield(fighter.warlord.arms, 42, ROW / 2, 52),
        label(fighter.warlord.name, _STRONG if has_won else _NAME, name_box),
        label(fighter.fate_label, Style(25, CRIMSON, "Italic"), Box(COLUMN - 200, 0, 105, ROW), "end"),
        label(honor, _FIGURE._replace(colour=INK if has_won else SOFT), Box(COLUMN - 90, 0, 90 - MARGIN, ROW), "end"),
    ]
    return Block(ROW, "".join(shapes))


def pairings(battles: Sequence[Meeting]) -> Block:
    return _card(_ruled([_pairing(battle) for battle in battles]))


def _pairing(battle: Meeting) -> Block:
    """The shields face each other across the middle."""
    height = ROW * max(len(battle.first), len(battle.second)) + 10
    middle = COLUMN / 2
    name_width = middle - 86 - MARGIN / 2
    shapes = label("v", Style(30, CRIMSON, "Italic"), Box(0, -2, COLUMN, height), "middle")
    for side, shield_x, name_x in ((battle.first, middle - 48, MARGIN / 2), (battle.second, middle + 48, middle + 86)):
        for row, fighter in enumerate(side):
            top = (height - ROW * len(side)) / 2 + ROW * row
            box = Box(name_x, top, name_width, ROW)
            shapes += shield(fighter.warlord.arms, shield_x, top + ROW / 2, 52)
            shapes += label(fighter.warlord.name, _NAME._replace(size=26), box, "end" if name_x < middle else "start")
    return Block(height, shapes)


def _ruled(rows: Sequence[Block]) -> Block:
    rule = rectangle(Box(MARGIN, 0, COLUMN - 2 * MARGIN, 1), LINE)
    return stacked(Block(row.height, row.shapes + (rule if index else "")) for index, row in enumerate(rows))


def news_item(told: NewsItem) -> Block:
    height, words = paragraph(told.sentence, _SENTENCE, 54, COLUMN - 54)
    return Block(height + 8, shield(told.warlord.arms, 18, 20, 40) + moved(words, 0, 4))


def table(rows: Sequence[TablePlace], *, with_fiefs: bool) -> Block:
    columns = ["Wins", "Fiefs", "Honor"] if with_fiefs else ["Wins", "Honor"]
    headings = "".join(label(name, _ASIDE, _cell(index, len(columns), 44), "end") for index, name in enumerate(columns))
    places = [_place(row, with_fiefs=with_fiefs, leads=row.place == rows[0].place) for row in rows]
    return _card(stacked([Block(42, headings), _ruled(places), Block(4)]))


def _cell(index: int, columns: int, height: float) -> Box:
    return Box(COLUMN - MARGIN - 74 * (columns - index) + 10, 0, 64, height)


def _place(row: TablePlace, *, with_fiefs: bool, leads: bool) -> Block:
    counts = [row.wins, row.fiefs] if with_fiefs else [row.wins]
    columns = len(counts) + 1
    name_width = _cell(0, columns, 0).left - 112
    name_style = _STRONG._replace(size=28)
    is_long = width_of(row.warlord.name, name_style) > 1.25 * name_width
    height = 90 if is_long else 72
    shapes = [
        rectangle(Box(0, 0, COLUMN, height), GOLD_WASH) if leads else "",
        label(str(row.place), _STRONG._replace(colour=SOFT), Box(6, 0, 44, height), "middle"),
        _arrow(row.moved, 58, height / 2),
        shield(row.warlord.arms, 93, height / 2, 54),
        label(row.warlord.name, name_style, Box(126, 3, name_width, height - 31)),
        label(row.byline, _ASIDE._replace(size=21), Box(126, height - 30, name_width, 25)),
        *(label(str(count), _SENTENCE, _cell(index, columns, height), "end") for index, count in enumerate(counts)),
        label(str(row.honor), _FIGURE._replace(colour=CRIMSON), _cell(columns - 1, columns, height), "end"),
    ]
    return Block(height, "".join(shapes))


def _arrow(places_gained: int, x: float, y: float) -> str:
    if not places_gained:
        return ""
    rise, colour = (-12, GREEN) if places_gained > 0 else (12, CRIMSON)
    return f'<path d="M{x - 7} {y - rise / 2}h14l-7 {rise}z" fill="{colour}"/>'


def factions(rows: Sequence[FactionPlace]) -> Block:
    return _card(_ruled([_faction(row) for row in rows]))


def _faction(row: FactionPlace) -> Block:
    shapes = [
        f'<path d="M22 12h44l-12 13 12 13H25v14h-3z" fill="{FACTION_PAINTS[row.colour]}"/>',
        label(row.name, _STRONG._replace(size=28), Box(82, 0, COLUMN - 340, ROW)),
        label(row.honor, _FIGURE._replace(colour=CRIMSON, size=32), Box(COLUMN - 255, 0, 90, ROW), "end"),
        label("honor a player", _ASIDE, Box(COLUMN - 157, 2, 150, ROW)),
    ]
    return Block(ROW, "".join(shapes))
