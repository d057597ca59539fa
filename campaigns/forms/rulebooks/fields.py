"""Form fields for the settings of a ruleset. They clean to the values that its document holds."""

from collections.abc import Sequence
from typing import Any

from django import forms

from campaigns.forms.base import Form, LineField, PointsField, one_line
from campaigns.rules import points
from campaigns.rules.orders.domain import LONGEST_SPECIAL_RULES
from campaigns.rules.rulebooks.field_types import LONGEST_NOTE
from campaigns.rules.rulebooks.parts import Value
from campaigns.rules.rulebooks.section_types import Document, Setting


class LinesField(forms.CharField):
    """Several lines of text, each tidied as a `LineField` is."""

    def to_python(self, value: Any) -> str:
        text = super().to_python(value) or ""
        lines = [one_line(line) for line in text.splitlines()]
        return "\n".join(line for line in lines if line)


def field_name(path: str) -> str:
    return path.replace(".", "__")


def setting_field(setting: Setting) -> forms.Field:
    common: dict[str, Any] = {"label": setting.label, "required": setting.blank is None}
    if setting.type == "choice":
        values = {str(value): value for value in setting.choices}
        choices = [(str(value), label) for value, label in setting.choices.items()]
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


def origin_of(shown: str | None, saved: Value | None) -> str:
    """What to say of where a field's value comes from. One that is no longer the saved value has lost its origin."""
    if not saved or (saved.setting.blank == "" and not shown):
        return ""
    is_as_saved = shown is not None and shown.replace("\r\n", "\n") == _as_typed(saved.setting, saved.raw)
    return saved.origin if is_as_saved else "Edited"


class RuleSettingsForm(Form):
    """A form with a field for each of its `settings`."""

    settings: Sequence[Setting]

    def write_to(self, document: Document) -> Document:
        for setting in self.settings:
            value = self.cleaned_data[field_name(setting.path)]
            if value is None:
                value = setting.empty
            elif setting.type == "points":
                value = points.number(value)
            setting.put(document, value)
        return document
