"""One row of the rules editor, such as a stance or a troop type.

A domain has over a hundred cells. So its rows share one field for each column, and a cell is written directly, in a
fraction of the time that a bound field and its widget would take.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django import forms
from django.forms.utils import ErrorList
from django.utils.safestring import SafeString

from campaigns.forms.controls import input_html, select_html
from campaigns.forms.rulebooks.fields import RuleSettingsForm, field_name, origin_of
from campaigns.rules.rulebooks.parts import Value, Values
from campaigns.rules.rulebooks.section_types import Setting


class Cell(NamedTuple):
    column: str
    label: str
    id: str
    # `select`, `text` or `number`. It is `unused` if other settings leave the value without effect.
    kind: str
    control: SafeString
    # Where the value comes from or, if it is unused, why.
    note: str
    errors: ErrorList | None


class RowForm(RuleSettingsForm):
    key = forms.CharField(widget=forms.HiddenInput, required=False, max_length=60)

    def __init__(
        self, *, columns: Sequence[Setting], fields: dict[str, forms.Field], saved: dict[str, Values], **kwargs: Any
    ) -> None:
        """`fields` are those of the `columns`. `saved` are the section's saved rows, by key."""
        super().__init__(**kwargs)
        self.settings = columns
        self.fields.update(fields)
        self.saved = saved.get(self["key"].value(), {})

    @property
    def is_spare(self) -> bool:
        """An empty row, offered for something new."""
        return self.empty_permitted and not (self.is_bound and self.has_changed())

    @property
    def cells(self) -> list[Cell]:
        return [self._cell(column, self.saved.get(column.path)) for column in self.settings]

    def _cell(self, column: Setting, saved: Value | None) -> Cell:
        key = field_name(column.path)
        name = self.add_prefix(key)
        input_id = f"id_{name}"
        value = (self.data.get(name) if self.is_bound else self.initial.get(key)) or ""
        errors = self.errors.get(key)
        if saved and saved.instead:
            # The value is kept, for the day when it is used again.
            hidden = input_html({"type": "hidden", "name": name, "value": value, "id": input_id})
            return Cell(key, column.label, input_id, "unused", hidden, saved.instead, errors)
        widget: Any = self.fields[key].widget
        note = origin_of(value, saved)
        attributes = {"name": name, **widget.attrs, **_aria(input_id, note, errors), "id": input_id}
        if column.choices:
            blank = [("", "")] if self.empty_permitted else []
            control = select_html(attributes, [*blank, *widget.choices], selected=[value])
        else:
            control = input_html({"type": widget.input_type, "value": value or None, **attributes})
        return Cell(key, column.label, input_id, widget.input_type, control, note, errors)


def _aria(input_id: str, note: str, errors: ErrorList | None) -> dict[str, str | None]:
    described_by = []
    if note:
        described_by.append(f"{input_id}_helptext")
    if errors:
        described_by.append(f"{input_id}_error")
    return {"aria-invalid": "true" if errors else None, "aria-describedby": " ".join(described_by) or None}
