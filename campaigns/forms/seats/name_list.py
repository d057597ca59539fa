"""Adding players: a pasted or saved list, and then its names for checking."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

from django import forms
from django.core.exceptions import ValidationError

from campaigns.forms.base import Form, NameField, WholeNumberField
from campaigns.importers import files
from campaigns.importers.player_names import PastedNames, read_names
from campaigns.importers.tables.grids import text_grids
from campaigns.importers.tables.uploads import file_grids
from campaigns.models.seats import MOST_SEATS
from campaigns.rules.refusal import refusal
from campaigns.rules.words import folded


class ListForm(Form):
    names = forms.CharField(
        max_length=100_000,
        required=False,
        widget=forms.Textarea({"rows": 4}),
        help_text="One to a line, or paste a sign-up sheet. You check them before anything is saved.",
    )
    file = forms.FileField(label="Or choose a file", required=False, help_text="CSV, TSV or XLSX, up to 1 MB.")

    def read(self) -> PastedNames:
        text, upload = self.cleaned_data["names"], self.cleaned_data["file"]
        if bool(text) == bool(upload):
            raise refusal("one-source", "Either enter some names or choose a file.")
        if upload:
            files.refuse_large(upload.size)
        reading = read_names(file_grids(upload.read()) if upload else text_grids(text))
        if not reading.names:
            raise refusal("no-names", "No name was found. Put one on each line, or head their column “Name”.")
        if len(reading.names) > MOST_SEATS:
            message = f"This list has {len(reading.names)} names; a campaign has at most {MOST_SEATS} seats."
            raise refusal("campaign-full", message)
        return reading


class CheckedNamesForm(Form):
    """A field for each name that was read. One that is emptied is left out."""

    honor = WholeNumberField(
        label="Honor to start with", required=False, help_text="For a late joiner who must catch up."
    )

    def __init__(self, data: Mapping[str, Any]) -> None:
        super().__init__(data)
        self.keys = [key for number in range(1, MOST_SEATS + 1) if (key := f"name-{number}") in data]
        for position, key in enumerate(self.keys, 1):
            self.fields[key] = NameField(label=f"Player {position}", required=False)

    @classmethod
    def of(cls, names: Sequence[str]) -> Self:
        return cls({f"name-{number}": name for number, name in enumerate(names, 1)})

    @property
    def name_fields(self) -> list[forms.BoundField]:
        return [self[key] for key in self.keys]

    @property
    def names(self) -> list[str]:
        return [name for key in self.keys if (name := self.cleaned_data.get(key))]

    def clean(self) -> None:
        seen = set()
        for key in self.keys:
            name = self.cleaned_data.get(key, "")
            if name and folded(name) in seen:
                self.add_error(key, f"“{name}” is in the list twice. Add a surname or an initial, or empty this one.")
            seen.add(folded(name))
        if not (self.names or self.errors):
            raise ValidationError("Enter at least one name.")
