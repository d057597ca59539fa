"""The arms editor. Every choice is shown as a small shield."""

from collections.abc import Iterable

from django import forms
from django.utils.html import format_html

from campaigns.forms.base import Form, version_field
from campaigns.pictures.arms import arms_svg
from campaigns.rules.warlords.heraldry import CHARGES, DIVISIONS, NO_CHARGE, PLAIN, TINCTURES, Arms
from campaigns.rules.words import sentence

IN_ENGLISH = dict(zip(TINCTURES, ("gold", "silver", "red", "blue", "green", "black", "purple"), strict=True))


def _tiles(label: str, tiles: Iterable[tuple[str, str, Arms]]) -> forms.ChoiceField:
    choices = [
        (key, format_html('<span aria-hidden="true">{}</span>{}', arms_svg(sample.code), sentence(name)))
        for key, name, sample in tiles
    ]
    return forms.ChoiceField(label=label, choices=choices, widget=forms.RadioSelect({"class": "tiles"}))


def _tinctures(label: str) -> forms.ChoiceField:
    return _tiles(label, ((t, f"{t} ({IN_ENGLISH[t]})", Arms(t, PLAIN, t, NO_CHARGE, t)) for t in TINCTURES))


class ArmsForm(Form):
    field = _tinctures("Field")
    division = _tiles(
        "Division", ((key, key.replace("-", " "), Arms("argent", key, "sable", NO_CHARGE, "or")) for key in DIVISIONS)
    )
    division_tincture = _tinctures("Tincture of the division")
    charge = _tiles(
        "Charge",
        (
            (key, key.replace("cross-", "cross "), Arms("argent", PLAIN, "or", key, "sable"))
            for key in (NO_CHARGE, *CHARGES)
        ),
    )
    charge_tincture = _tinctures("Tincture of the charge")
    version = version_field()

    def arms(self, mark: str) -> Arms:
        """Refuses a coat that breaks the rule of tincture."""
        return Arms(**{name: value for name, value in self.cleaned_data.items() if name != "version"}, mark=mark)
