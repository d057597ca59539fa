"""The arms editor. Every choice is shown as a small shield."""

from collections.abc import Iterable
from dataclasses import dataclass

from django import forms
from django.utils.html import format_html

from campaigns.forms.base import Form, version_field
from campaigns.pictures.arms import arms_svg
from campaigns.rules.warlords.heraldry import CHARGES, DIVISIONS, NO_CHARGE, PLAIN, TINCTURES, Arms
from campaigns.rules.words import capitalized

IN_ENGLISH = {
    "or": "gold",
    "argent": "silver",
    "gules": "red",
    "azure": "blue",
    "vert": "green",
    "sable": "black",
    "purpure": "purple",
}


@dataclass(frozen=True)
class _Tile:
    """One choice, and the arms that show it."""

    key: str
    name: str
    sample: Arms

    @property
    def label(self) -> str:
        return format_html('<span aria-hidden="true">{}</span>{}', arms_svg(self.sample.code), capitalized(self.name))


def _tincture_tile(tincture: str) -> _Tile:
    sample = Arms(tincture, PLAIN, tincture, NO_CHARGE, tincture)
    return _Tile(tincture, f"{tincture} ({IN_ENGLISH[tincture]})", sample)


def _division_tile(division: str) -> _Tile:
    sample = Arms("argent", division, "sable", NO_CHARGE, "or")
    return _Tile(division, division.replace("-", " "), sample)


def _charge_tile(charge: str) -> _Tile:
    sample = Arms("argent", PLAIN, "or", charge, "sable")
    return _Tile(charge, charge.replace("cross-", "cross "), sample)


def _tile_field(label: str, tiles: Iterable[_Tile]) -> forms.ChoiceField:
    choices = [(tile.key, tile.label) for tile in tiles]
    return forms.ChoiceField(label=label, choices=choices, widget=forms.RadioSelect({"class": "tiles"}))


class ArmsForm(Form):
    field = _tile_field("Field", map(_tincture_tile, TINCTURES))
    division = _tile_field("Division", map(_division_tile, DIVISIONS))
    division_tincture = _tile_field("Tincture of the division", map(_tincture_tile, TINCTURES))
    charge = _tile_field("Charge", map(_charge_tile, (NO_CHARGE, *CHARGES)))
    charge_tincture = _tile_field("Tincture of the charge", map(_tincture_tile, TINCTURES))
    version = version_field()

    def arms(self, mark: str) -> Arms:
        """Refuses a coat that breaks the rule of tincture."""
        chosen = {name: value for name, value in self.cleaned_data.items() if name != "version"}
        return Arms(**chosen, mark=mark)
