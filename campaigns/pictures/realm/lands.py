"""The parts of a map that change hands: tints, frontiers, shields, castles and fires."""

from collections.abc import Callable, Collection, Mapping
from functools import lru_cache
from html import escape

from campaigns.pictures.realm.labels import name_text
from campaigns.pictures.realm.lords import Lord, shield_shapes, tint_attribute
from campaigns.pictures.realm.paths import on_grid
from campaigns.pictures.realm.symbols import CASTLE, FIRE, VILLAGE
from campaigns.pictures.realm.view import MapWindow
from campaigns.rules.realm.geography import Fief
from campaigns.rules.realm.holdings import UNHELD, Holdings

# Of the disc that stands for a fief with no outline.
DISC_RADIUS = 25


class HeldLands:
    def __init__(self, fiefs: list[Fief], holdings: Holdings, lords: Mapping[int, Lord], window: MapWindow, key: str):
        self._fiefs = fiefs
        self._lords = lords
        self._window = window
        self._key = key
        self._holdings = {fief.number: holdings.get(fief.number, UNHELD) for fief in fiefs}
        self._by_holder: dict[int, list[Fief]] = {}
        for fief in fiefs:
            seat = self._holdings[fief.number].holder
            if seat is not None and seat in lords:
                self._by_holder.setdefault(seat, []).append(fief)
        self._tints = {seat: tint_attribute(seat, lords) for seat in self._by_holder}

    def definitions(self, token_size: float, *, with_villages: bool) -> str:
        tokens = {"castle": CASTLE}
        if any(holding.is_burned for holding in self._holdings.values()):
            tokens["fire"] = FIRE
        if with_villages:
            tokens["village"] = VILLAGE
        tokens |= {f"s{seat}": shield_shapes(self._lords[seat].arms) for seat in self._by_holder}
        # With no name under it, an enlarged token moves down to the middle of its fief.
        sizing = f' transform="scale({token_size})translate(0 13)"' if token_size > 1 else ""
        drawings = "".join(f'<g id="{self._key}{name}"{sizing}>{shapes}</g>' for name, shapes in tokens.items())
        return f"<defs>{drawings}</defs>"

    def tints(self) -> str:
        groups = [f"<g {self._tints[seat]}>{self._own(seat)}</g>" for seat in self._by_holder]
        burned = [number for number, holding in self._holdings.items() if holding.is_burned]
        return f'<g class="tint">{"".join(groups)}</g><g class="scorched">{self._outlines(burned)}</g>'

    def frontiers(self) -> str:
        return "".join([self._frontier(seat) for seat in self._by_holder])

    def fiefs(self, link: Callable[[int], str] | None, *, is_detailed: bool, name_size: int, grid_step: int) -> str:
        """Each with its border, tokens and name. All that is said of a fief is together, and so compresses well."""
        scaling = f"scale({self._window.scale})" if self._window.scale != 1 else ""
        parts = []
        for fief in self._fiefs:
            number = fief.number
            inside = (
                f'<path id="{self._key}{number}" d="{on_grid(fief.outline, grid_step) or self._disc(fief)}"/>'
                f'<g transform="translate({fief.x} {fief.y}){scaling}">{self._tokens(number, is_detailed)}'
                f"{name_text(fief.name) if is_detailed else ''}</g>"
            )
            title = self._title(fief)
            if link:
                parts.append(f'<a class="fief" href="{escape(link(number))}">{title}{inside}</a>')
            else:
                parts.append(f'<g class="fief">{title}{inside}</g>')
        return f'<g class="fiefs" font-size="{name_size}">{"".join(parts)}</g>'

    def marks(self, numbers: Collection[int]) -> str:
        if not numbers:
            return ""
        outlines = self._outlines(sorted(numbers))
        width = 3.5 * self._window.scale * min(self._window.phone_enlargement, 2)
        return (
            f'<g class="marked-halo" stroke-width="{2.4 * width:.1f}">{outlines}</g>'
            f'<g class="marked" stroke-width="{width:.1f}">{outlines}</g>'
        )

    def _outlines(self, numbers: list[int]) -> str:
        return "".join([f'<use href="#{self._key}{number}"/>' for number in numbers if number in self._holdings])

    def _own(self, seat: int) -> str:
        return self._outlines([fief.number for fief in self._by_holder[seat]])

    def _tokens(self, number: int, with_villages: bool) -> str:
        holding = self._holdings[number]
        tokens = self._use("fire") if holding.is_burned else ""
        if holding.is_castle:
            tokens += self._use("castle")
        if holding.holder in self._by_holder:
            tokens += self._use(f"s{holding.holder}")
        elif with_villages:
            tokens += self._use("village")
        return tokens

    def _use(self, name: str) -> str:
        return f'<use href="#{self._key}{name}"/>'

    def _frontier(self, seat: int) -> str:
        """The outlines of the fiefs round these lands, cut to the lands, leave a band just inside their border."""
        own = self._by_holder[seat]
        foreign = {number for fief in own for number in fief.neighbours} - {fief.number for fief in own}
        if not foreign:
            return ""
        name = f"{self._key}f{seat}"
        return (
            f'<clipPath id="{name}c">{self._own(seat)}</clipPath><g clip-path="url(#{name}c)" {self._tints[seat]}>'
            f'<g class="band"><g id="{name}">{self._outlines(sorted(foreign))}</g></g>'
            f'<use class="frontier" href="#{name}"/></g>'
        )

    def _disc(self, fief: Fief) -> str:
        radius = round(DISC_RADIUS * self._window.scale, 1)
        arc = f"a{radius} {radius} 0 0 0 0 "
        return f"M{fief.x} {fief.y - 1.5 * radius:.1f}{arc}{2 * radius}{arc}{-2 * radius}z"

    def _title(self, fief: Fief) -> str:
        holding = self._holdings[fief.number]
        lord = self._lords.get(holding.holder or 0)
        return _title(fief.name, lord.name if lord else None, holding.is_castle, holding.is_burned)


@lru_cache(maxsize=2048)
def _title(fief: str, lord: str | None, is_castle: bool, is_burned: bool) -> str:
    held = "unheld" if lord is None else f"{'castle of' if is_castle else 'held by'} {lord}"
    return f"<title>{escape(fief)}, {escape(held)}{', burned' if is_burned else ''}</title>"
