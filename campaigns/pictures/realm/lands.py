"""The parts of a map that change hands: tints, frontiers, shields, castles and fires."""

from collections.abc import Callable, Mapping
from html import escape

from campaigns.pictures.realm.lords import Lord, shield_shapes, tint_attribute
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

    def definitions(self, token_size: float) -> str:
        key = self._key
        outlines = "".join([f'<path id="{key}{f.number}" d="{f.outline or self._disc(f)}"/>' for f in self._fiefs])
        tokens = {"castle": CASTLE, "fire": FIRE, "village": VILLAGE}
        tokens |= {f"s{seat}": shield_shapes(self._lords[seat].arms) for seat in self._by_holder}
        # With no name under it, an enlarged token moves down to the middle of its fief.
        sizing = f' transform="scale({token_size})translate(0 13)"' if token_size > 1 else ""
        drawings = "".join(f'<g id="{key}{name}"{sizing}>{shapes}</g>' for name, shapes in tokens.items())
        return f"<defs>{outlines}{drawings}</defs>"

    def tints(self, *, with_frontiers: bool) -> str:
        groups = [
            f'<g {self._tints[seat]}><g class="tint">{self.outlines([fief.number for fief in fiefs])}</g>'
            f"{self._frontier(seat, fiefs) if with_frontiers else ''}</g>"
            for seat, fiefs in self._by_holder.items()
        ]
        burned = [number for number, holding in self._holdings.items() if holding.is_burned]
        return f'{"".join(groups)}<g class="scorched">{self.outlines(burned)}</g>'

    def fiefs(self, link: Callable[[int], str] | None) -> str:
        """Their borders, which also take a tap and give a tooltip."""
        parts = []
        for fief in self._fiefs:
            number = fief.number
            inside = f'<title>{escape(self._title(fief))}</title><use href="#{self._key}{number}"/>'
            if link:
                parts.append(f'<a data-fief="{number}" href="{escape(link(number))}">{inside}</a>')
            else:
                parts.append(f'<g data-fief="{number}">{inside}</g>')
        return f'<g class="fiefs">{"".join(parts)}</g>'

    def tokens(self, *, with_villages: bool) -> str:
        parts = []
        for fief in self._fiefs:
            holding = self._holdings[fief.number]
            x, y = self._window.place_of(fief)
            place = f'x="{x}" y="{y}"'
            if holding.is_burned:
                parts.append(f'<use href="#{self._key}fire" {place}/>')
            if holding.holder in self._tints:
                if holding.is_castle:
                    parts.append(f'<use href="#{self._key}castle" {place}/>')
                parts.append(f'<use href="#{self._key}s{holding.holder}" {place}/>')
            elif with_villages:
                parts.append(f'<use href="#{self._key}village" {place}/>')
        return "".join(parts)

    def outlines(self, numbers: list[int]) -> str:
        return "".join([f'<use href="#{self._key}{number}"/>' for number in numbers if number in self._holdings])

    def _frontier(self, seat: int, fiefs: list[Fief]) -> str:
        """The outlines of the fiefs round these lands, cut to the lands, leave a band just inside their border."""
        own = [fief.number for fief in fiefs]
        foreign = sorted({number for fief in fiefs for number in fief.neighbours}.difference(own))
        if not foreign:
            return ""
        name = f"{self._key}f{seat}"
        return (
            f'<clipPath id="{name}c">{self.outlines(own)}</clipPath><g clip-path="url(#{name}c)">'
            f'<g class="band"><g id="{name}">{self.outlines(foreign)}</g></g><use class="frontier" href="#{name}"/></g>'
        )

    def _disc(self, fief: Fief) -> str:
        radius = round(DISC_RADIUS * self._window.scale, 1)
        arc = f"a{radius} {radius} 0 0 0 0 "
        return f"M{fief.x} {fief.y - 1.5 * radius:.1f}{arc}{2 * radius}{arc}{-2 * radius}z"

    def _title(self, fief: Fief) -> str:
        holding = self._holdings[fief.number]
        lord = self._lords.get(holding.holder or 0)
        held = f"{'castle of' if holding.is_castle else 'held by'} {lord.name}" if lord else "unheld"
        return f"{fief.name}, {held}{', burned' if holding.is_burned else ''}"
