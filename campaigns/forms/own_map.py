"""The forms for a map of one's own."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from campaigns.forms.base import Data, Form, LineField, VersionForm, one_line
from campaigns.forms.pictures import PictureField
from campaigns.importers.pictures.limits import MAP_SIDE
from campaigns.models import Picture
from campaigns.rules.realm.geography import LONGEST_FIEF_NAME, MOST_FIEFS
from campaigns.rules.realm.placing import Pin
from campaigns.rules.words import folded

# With no script a tap comes in pixels, so the picture is then shown at a width that the site knows.
_SHOWN_WIDTH = 1000


class MapPictureForm(Form):
    picture = PictureField(label="The picture of your map", longest_side=MAP_SIDE)


def _percent_field(label: str) -> forms.FloatField:
    return forms.FloatField(label=label, min_value=0, max_value=100, required=False)


class PinNameForm(Form):
    name = LineField(
        label="Name of the fief",
        max_length=LONGEST_FIEF_NAME,
        error_messages={"required": "Type the fief’s name first."},
    )


class FiefPlaceForm(PinNameForm):
    """The place is either typed, or sent by an `<input type="image" name="tap">`."""

    across = _percent_field("% from the left")
    down = _percent_field("% from the top")

    def __init__(self, data: Data, picture: Picture, initial: dict[str, Any] | None = None) -> None:
        self.width = _SHOWN_WIDTH
        self.height = round(_SHOWN_WIDTH * picture.height / picture.width) or 1
        tapped = self._tapped(data or {})
        self.was_tapped = bool(tapped)
        super().__init__(None if data is None else dict(data.items()) | tapped, initial=initial)

    def _tapped(self, data: Any) -> dict[str, float]:
        """Pressing the picture with a key sends 0 and 0, which is no tap."""
        try:
            x = forms.FloatField().clean(data.get("tap.x"))
            y = forms.FloatField().clean(data.get("tap.y"))
        except ValidationError:
            return {}
        return {"across": _percent(x, self.width), "down": _percent(y, self.height)} if x or y else {}

    def clean(self) -> None:
        if not self.errors and None in (self.cleaned_data["across"], self.cleaned_data["down"]):
            raise ValidationError("Now tap the picture where the fief lies, or type both figures for its place.")

    @property
    def pin(self) -> Pin:
        cleaned = self.cleaned_data
        return Pin(cleaned["name"], round(cleaned["across"], 1), round(cleaned["down"], 1))


def _percent(pixels: float, whole: int) -> float:
    return round(min(max(100 * pixels / whole, 0), 100), 1)


class FiefNamesForm(VersionForm):
    names = forms.CharField(
        label="Names, one to a line",
        required=False,
        max_length=20_000,
        widget=forms.Textarea({"rows": 12}),
        help_text="A name that is repeated, or is on the picture already, is placed only once.",
    )

    def clean_names(self) -> list[str]:
        names: dict[str, str] = {}
        for name in filter(None, map(one_line, self.cleaned_data["names"].splitlines())):
            if len(name) > LONGEST_FIEF_NAME:
                raise ValidationError(f"“{name[:60]}” is too long. A name can have {LONGEST_FIEF_NAME} characters.")
            names.setdefault(folded(name), name)
        if len(names) > MOST_FIEFS:
            raise ValidationError(f"That is {len(names)} names, and a map has room for {MOST_FIEFS}.")
        return list(names.values())


class LateMapForm(VersionForm):
    afresh = forms.BooleanField(
        label="Work out everyone’s land afresh on the new map",
        error_messages={"required": "Battles have been fought over the present map. Tick this to replace it anyway."},
    )
