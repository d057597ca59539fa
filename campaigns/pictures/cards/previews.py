"""The pictures of one battle and of one warlord, in the shape that chats give to a link's preview."""

from collections.abc import Sequence
from typing import NamedTuple

from campaigns.pictures.cards.lettering import Box, Style, label
from campaigns.pictures.cards.pieces import (
    CREAM,
    CRIMSON,
    GOLD,
    GOLD_WASH,
    INK,
    PALE_GOLD,
    SOFT,
    band,
    crossed_swords,
    document,
    emblem,
    rectangle,
    shield,
)
from campaigns.text.dispatch import Fighter, Meeting, ShownWarlord

WIDTH = 1200
HEIGHT = 630

_KICKER = Style(26, PALE_GOLD, "Bold", spacing=3)
_SIDE_WIDTH = 480


class Portrait(NamedTuple):
    warlord: ShownWarlord
    # Such as `A heroic baroness of the Welsh`.
    style: str
    # Who plays this warlord, or how the warlord fell.
    remark: str
    # Each figure, and what it counts.
    figures: Sequence[tuple[str, str]]


def battle_svg(battle: Meeting, *, kicker: str, state: str) -> str:
    """`state` goes under the swords."""
    shapes = [
        band(WIDTH, 150),
        label(kicker.upper(), _KICKER, Box(50, 16, WIDTH - 100, 40), "middle"),
        label(battle.title, Style(66, CREAM, "Bold"), Box(50, 56, WIDTH - 100, 84), "middle"),
        _side(battle.first, 290, has_won=battle.has_winner),
        _side(battle.second, WIDTH - 290, has_won=False),
        crossed_swords(WIDTH / 2, 320, 150, SOFT),
        label(state, Style(32, CRIMSON, "Italic"), Box(WIDTH / 2 - 68, 390, 136, 80), "middle"),
        _foot(),
    ]
    return document(WIDTH, HEIGHT, "".join(shapes))


def _side(fighters: Sequence[Fighter], middle: float, *, has_won: bool) -> str:
    left = middle - _SIDE_WIDTH / 2
    laurels = ""
    if has_won:
        laurels = rectangle(Box(left, 206, _SIDE_WIDTH, 386), GOLD_WASH, edge=GOLD, thickness=3, radius=14)
        laurels += f'<circle cx="{middle}" cy="206" r="32" fill="{CRIMSON}" stroke="{GOLD}" stroke-width="3"/>'
        laurels += emblem("crown", middle, 205, 42, PALE_GOLD)
    if len(fighters) == 1:
        return laurels + _alone(fighters[0], left)
    height = min(340 / len(fighters), 160)
    top = 414 - height * len(fighters) / 2
    rows = (
        _ally(each, Box(left + 20, top + height * row, _SIDE_WIDTH - 40, height)) for row, each in enumerate(fighters)
    )
    return laurels + "".join(rows)


def _alone(fighter: Fighter, left: float) -> str:
    return (
        shield(fighter.warlord.arms, left + _SIDE_WIDTH / 2, 354, 224)
        + label(fighter.warlord.name, Style(44, INK, "Bold"), Box(left + 16, 466, _SIDE_WIDTH - 32, 76), "middle")
        + label(fighter.byline, Style(30, SOFT, "Italic"), Box(left + 16, 538, _SIDE_WIDTH - 32, 40), "middle")
    )


def _ally(fighter: Fighter, box: Box) -> str:
    size = box.height - 10
    left = box.left + size + 6
    width = box.width - size - 6
    name_height = min(box.height - 32, 84)
    top = box.top + (box.height - name_height - 32) / 2
    return (
        shield(fighter.warlord.arms, box.left + size / 2, box.top + box.height / 2, size)
        + label(fighter.warlord.name, Style(34, INK, "Bold"), Box(left, top, width, name_height))
        + label(fighter.byline, Style(25, SOFT, "Italic"), Box(left, top + name_height - 4, width, 30))
    )


def warlord_svg(portrait: Portrait, *, kicker: str) -> str:
    left = 470
    width = 680
    shapes = [
        band(WIDTH, 84),
        label(kicker.upper(), _KICKER._replace(size=32), Box(50, 20, WIDTH - 100, 48), "middle"),
        shield(portrait.warlord.arms, 240, 362, 440),
        label(portrait.warlord.name, Style(80, INK, "Bold"), Box(left, 136, width, 190)),
        label(portrait.style, Style(38, CRIMSON, "Italic"), Box(left, 322, width, 60)),
        label(portrait.remark, Style(30, SOFT), Box(left, 378, width, 48)),
        rectangle(Box(left, 446, width, 2), GOLD) if portrait.figures else "",
        _foot(),
    ]
    for index, (figure, counts) in enumerate(portrait.figures):
        across = width / len(portrait.figures)
        shapes.append(label(figure, Style(64, INK, "Bold"), Box(left + across * index, 464, across - 16, 76)))
        shapes.append(label(counts, Style(27, SOFT, "Italic"), Box(left + across * index, 534, across - 16, 36)))
    return document(WIDTH, HEIGHT, "".join(shapes))


def _foot() -> str:
    return rectangle(Box(0, HEIGHT - 18, WIDTH, 4), GOLD) + rectangle(Box(0, HEIGHT - 14, WIDTH, 14), CRIMSON)
