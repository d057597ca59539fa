"""The demo's stand-ins for photos: drawings of figures on a table, in the colours of its warlords."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from campaigns.management.demo import figures
from campaigns.pictures.cards.pieces import document

WIDTH = 1600
_HORSES = ("#6b4226", "#3a2c24", "#d9d2c4", "#96602f")


class Weather(NamedTuple):
    sky: str
    horizon: str
    hills: str
    field: str
    leaves: tuple[str, ...]


SUMMER = Weather("#6fa6d6", "#e6f0ee", "#7fa27c", "#79a04a", ("#3f7038", "#4f8240", "#35612f"))
DAWN = Weather("#7d86b8", "#fbd9a4", "#8b9186", "#6f9048", ("#3c5f3a", "#4a6d3e", "#54703a"))
AUTUMN = Weather("#93aebf", "#f5ead0", "#a5a172", "#a8a04e", ("#b5682a", "#c9922f", "#8d4a26"))


def _placed(shapes: str, x: float, y: float, size: float = 1, facing: int = 1) -> str:
    return f'<g transform="translate({x:.0f} {y:.0f})scale({size * facing:.2f} {size:.2f})">{shapes}</g>'


def _country(weather: Weather, horizon: int, arms: str, chance: Random, castle_x: int = WIDTH // 2) -> str:
    """A painted backdrop with a castle that flies `arms`, and the green cloth in front of it."""
    sky = (
        f'<linearGradient id="sky" x2="0" y2="1"><stop stop-color="{weather.sky}"/>'
        f'<stop offset="1" stop-color="{weather.horizon}"/></linearGradient>'
        f'<rect width="{WIDTH}" height="{horizon}" fill="url(#sky)"/>'
    )
    cloud = '<path d="M-90 0q4-26 34-24 12-34 50-22 34-14 50 18 40-2 46 28z" fill="#fff" opacity=".6"/>'
    clouds = [_placed(cloud, x, chance.uniform(70, horizon / 2), chance.uniform(0.8, 1.5)) for x in (190, 620, 1380)]
    hills = (
        f'<path d="M0 {horizon - 70}q220-130 480-30t560-30 560 20V{horizon}H0z" fill="{weather.hills}" opacity=".55"/>'
        f'<path d="M0 {horizon - 40}q300-70 560-10t520-30 520 30V{horizon}H0z" fill="{weather.hills}"/>'
        f'<rect y="{horizon - 1}" width="{WIDTH}" height="{WIDTH}" fill="{weather.field}"/>'
    )
    wooded = [x for x in range(20, WIDTH, 55) if abs(x - castle_x) > 200 and chance.random() < 0.6]
    trees = [
        _placed(figures.tree(chance.choice(weather.leaves)), x, horizon + 16, chance.uniform(0.6, 1.1)) for x in wooded
    ]
    tuft = '<path d="M0 0-6-11M2 0V-15M4 0l7-10" stroke="#1f3a10" stroke-width="2" opacity=".3"/>'
    tufts = [_placed(tuft, chance.uniform(0, WIDTH), horizon + chance.uniform(40, 700)) for _ in range(160)]
    return "".join([sky, *clouds, hills, _placed(figures.castle(arms), castle_x, horizon + 8), *trees, *tufts])


def _horse(arms: str, chance: Random) -> str:
    riders = (_placed(figures.knight(arms, chance.choice(_HORSES)), x, y) for x, y in ((-42, -12), (34, 4)))
    return figures.base(250) + "".join(riders)


def _foot(arms: str) -> str:
    places = ((-50, -12), (0, -12), (50, -12), (-72, 4), (-22, 4), (28, 4))
    return figures.base(190) + "".join(_placed(figures.spearman(arms), x, y) for x, y in places)


def _command(arms: str) -> str:
    bearer = _placed(figures.banner(arms), -70, -6) + _placed(figures.spearman(arms), -96, 2)
    return figures.base(240) + bearer + _placed(figures.knight(arms, _HORSES[2]), 34, 4)


def _die(x: int, y: int, turn: int) -> str:
    pips = "".join(f'<circle cx="{at}" cy="{at}" r="5"/>' for at in (-14, 0, 14))
    face = '<rect x="-26" y="-26" width="52" height="52" rx="9" fill="#fbf7ec" stroke="#6b5d45" stroke-width="2"/>'
    return f'<g transform="translate({x} {y})rotate({turn})">{face}{pips}</g>'


def battle_scene(first: str, second: str, weather: Weather, chance: Random, *, has_river: bool = False) -> str:
    """Two armies, by their arms, about to meet."""
    shapes = [_country(weather, 430, second, chance)]
    if has_river:
        shapes.append(
            '<path d="M770 440C640 560 860 640 720 780S640 940 660 1010H960C880 900 900 820 900 740S740 560 820 440z" '
            'fill="#79aec8" stroke="#a08a5a" stroke-width="10"/>'
        )
    for arms, facing in ((first, 1), (second, -1)):
        stands = (
            (_foot(arms), 250, 570, 0.9),
            (_foot(arms), 470, 580, 0.9),
            (_command(arms), 590, 720, 1.2),
            (_foot(arms), 240, 730, 1.15),
            (_horse(arms, chance), 400, 940, 1.4),
        )
        for stand, back, y, size in stands:
            x = WIDTH / 2 - facing * (back + chance.uniform(-20, 20))
            shapes.append(_placed(stand, x, y, size, facing))
    return document(WIDTH, 1000, "".join([*shapes, _die(90, 930, 17), _die(1510, 900, -24)]))


def portrait(arms: str, chance: Random) -> str:
    """One warlord's own stand, from close by."""
    return document(
        WIDTH, 1200, _country(DAWN, 760, arms, chance, castle_x=1380) + _placed(_command(arms), 820, 1090, 3.2)
    )


def parade(arms: Sequence[str], chance: Random) -> str:
    """Several warlords in a row, wide enough for the top of a page."""
    step = WIDTH / len(arms)
    stands = [
        _placed(_command(each), step * (index + 0.5), 520, 1.05, facing=1 if index < len(arms) / 2 else -1)
        for index, each in enumerate(arms)
    ]
    return document(WIDTH, 600, _country(SUMMER, 340, arms[0], chance) + "".join(stands))
