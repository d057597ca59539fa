"""Form fields for the settings of a ruleset. They clean to the values that its document holds."""

from collections.abc import Sequence
from typing import Any

from django import forms

from campaigns.forms.base import Form, LineField, PointsField, one_line
from campaigns.rules import points
from campaigns.rules.orders.domain import LONGEST_SPECIAL_RULES
from campaigns.rules.rulebooks.field_types import LONGEST_NOTE
from campaigns.rules.rulebooks.parts import Value, Values
from campaigns.rules.rulebooks.section_types import Document, Setting


class LinesField(forms.CharField):
    """Several lines of text, each tidied as a `LineField` is."""

    def to_python(self, value: Any) -> str:
        text = super().to_python(value) or ""
        lines = [one_line(line) for line in text.splitlines()]
        return "\n".join(line for line in lines if line)


def field_name(path: str) -> str:
    return path.replace(".", "__")


def setting_field(setting: Setting, *, offer_blank: bool = False) -> forms.Field:
    common: dict[str, Any] = {"label": setting.label, "required": setting.blank is None}
    if setting.type == "choice":
        values = {str(value): value for value in setting.choices}
        choices = [(str(value), label) for value, label in setting.choices.items()]
        if offer_blank:
            choices.insert(0, ("", ""))
        return forms.TypedChoiceField(choices=choices, coerce=values.get, **common)
    if setting.type == "lines":
        return LinesField(max_length=LONGEST_SPECIAL_RULES, widget=forms.Textarea({"rows": 4}), **common)
    if setting.type == "points":
        return PointsField(**common)
    if setting.type == "text":
        return LineField(max_length=LONGEST_NOTE, **common)
    return forms.IntegerField(min_value=0, **common)


def _as_typed(setting: Setting, value: object) -> str:
    if setting.is_empty(value):
        return ""
    return setting.show(value) if setting.type == "points" else str(value)


def initial_of(settings: Sequence[Setting], document: Document) -> dict[str, object]:
    return {field_name(setting.path): _as_typed(setting, setting.get(document)) for setting in settings}


class RuleSettingsForm(Form):
    """A field for each of some settings. `origins` are those of the saved values."""

    def add_settings(self, settings: Sequence[Setting], origins: Values, *, is_row: bool = False) -> None:
        self.settings = settings
        for setting in settings:
            field = setting_field(setting, offer_blank=self.empty_permitted)
            origin = self._origin(origins[setting.path]) if setting.path in origins else ""
            field.help_text = origin if is_row else ". ".join(filter(None, [origin, setting.help]))
            if setting.path in origins and origins[setting.path].instead:
                # The value is kept, for the day when it is used again.
                field.widget = forms.HiddenInput()
                field.help_text = origins[setting.path].instead
            self.fields[field_name(setting.path)] = field

    def _origin(self, saved: Value) -> str:
        """A field that no longer holds the saved value has lost that value's origin."""
        name = field_name(saved.setting.path)
        shown = self.data.get(self.add_prefix(name)) if self.is_bound else self.initial.get(name)
        if saved.setting.blank == "" and not shown:
            return ""
        shown = shown.replace("\r\n", "\n") if shown else shown
        return saved.origin if shown == _as_typed(saved.setting, saved.raw) else "Edited"

    @property
    def setting_fields(self) -> list[forms.BoundField]:
        return [self[field_name(setting.path)] for setting in self.settings]

    def write_to(self, document: Document) -> Document:
        for setting in self.settings:
            value = self.cleaned_data[field_name(setting.path)]
            if value is None:
                value = setting.empty
            elif setting.type == "points":
                value = points.number(value)
            setting.put(document, value)
        return document


class RowForm(RuleSettingsForm):
    key = forms.CharField(widget=forms.HiddenInput, required=False, max_length=60)

    def __init__(self, *, columns: Sequence[Setting], saved: dict[str, Values], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.add_settings(columns, saved.get(self["key"].value(), {}), is_row=True)

    @property
    def is_spare(self) -> bool:
        """An empty row, offered for something new."""
        return self.empty_permitted and not (self.is_bound and self.has_changed())
