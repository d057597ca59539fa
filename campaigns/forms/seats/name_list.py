"""Adding players: a pasted or saved list, and then its names for checking."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

from django import forms
from django.core.exceptions import ValidationError

from campaigns.forms.base import Form, NameField, WholeNumberField
from campaigns.forms.tables import grids_of, require_one_source, spreadsheet_field
from campaigns.importers.player_names import PastedNames, read_names
from campaigns.models.seats import MOST_SEATS
from campaigns.rules.refusal import refusal
from campaigns.rules.words import folded


class NameListForm(Form):
    names = forms.CharField(
        max_length=100_000,
        required=False,
        widget=forms.Textarea({"rows": 4}),
        help_text="One to a line, or paste a sign-up sheet. You check them before anything is saved.",
    )
    file = spreadsheet_field()

    def read(self) -> PastedNames:
        text = self.cleaned_data["names"]
        upload = self.cleaned_data["file"]
        require_one_source(text, upload, "Either enter some names or choose a file.")
        pasted = read_names(grids_of(text, upload))
        if not pasted.names:
            raise refusal("no-names", "No name was found. Put one on each line, or head their column “Name”.")
        if len(pasted.names) > MOST_SEATS:
            message = f"This list has {len(pasted.names)} names; a campaign has at most {MOST_SEATS} players."
            raise refusal("campaign-full", message)
        return pasted


class CheckedNamesForm(Form):
    """A field for each name that was read. One that is emptied is left out."""

    honor = WholeNumberField(
        label="Honor to start with", required=False, help_text="For a late joiner who must catch up."
    )

    def __init__(self, data: Mapping[str, Any]) -> None:
        super().__init__(data)
        possible_keys = (f"name-{number}" for number in range(1, MOST_SEATS + 1))
        self.name_keys = [key for key in possible_keys if key in data]
        for position, key in enumerate(self.name_keys, 1):
            self.fields[key] = NameField(label=f"Player {position}", required=False)

    @classmethod
    def of(cls, names: Sequence[str]) -> Self:
        return cls({f"name-{number}": name for number, name in enumerate(names, 1)})

    @property
    def name_fields(self) -> list[forms.BoundField]:
        return [self[key] for key in self.name_keys]

    @property
    def names(self) -> list[str]:
        return [name for key in self.name_keys if (name := self.cleaned_data.get(key))]

    def clean(self) -> None:
        seen = set()
        for key in self.name_keys:
            name = self.cleaned_data.get(key, "")
            if name and folded(name) in seen:
                self.add_error(key, f"“{name}” is in the list twice. Add a surname or an initial, or empty this one.")
            seen.add(folded(name))
        if not (self.names or self.errors):
            raise ValidationError("Enter at least one name.")
