"""The base form, and the fields that several forms share."""

import unicodedata
from collections.abc import Mapping
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest
from django.utils.safestring import SafeString

from campaigns.forms.controls import input_html, select_html
from campaigns.rules import points
from campaigns.text.contacts import contacts_in
from campaigns.text.limits import MOST_REASON_CHARACTERS

_INPUT_TEMPLATES = {f"django/forms/widgets/{kind}.html" for kind in ("text", "number", "hidden", "checkbox")}
_SELECT_TEMPLATE = "django/forms/widgets/select.html"
_JOINERS = "\u200c\u200d"


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"

    def render(self, template_name: str, context: dict[str, Any], request: HttpRequest | None = None) -> str:
        """Inputs and selects are written directly. Django's templates for them are most of a long form's time."""
        if template_name in _INPUT_TEMPLATES:
            return _input(context["widget"])
        if template_name == _SELECT_TEMPLATE:
            return _select(context["widget"])
        return super().render(template_name, context, request)


def _input(widget: dict[str, Any]) -> SafeString:
    return input_html({"type": widget["type"], "name": widget["name"], "value": widget["value"]} | widget["attrs"])


def _select(widget: dict[str, Any]) -> SafeString:
    options = [option for _name, group, _index in widget["optgroups"] for option in group]
    choices = [(option["value"], option["label"]) for option in options]
    selected = [option["value"] for option in options if option["selected"]]
    return select_html({"name": widget["name"]} | widget["attrs"], choices, selected)


class Form(forms.Form):
    """A form whose `cleaned_data` is safe to hand to an action."""


class LineField(forms.CharField):
    """One line of text, with runs of white space closed up and invisible characters dropped."""

    def __init__(self, *, max_length: int = 60, **kwargs: Any) -> None:
        super().__init__(max_length=max_length, **kwargs)

    def to_python(self, value: Any) -> str:
        return one_line(super().to_python(value) or "")


class NameField(LineField):
    """What a player or a warlord is called, for all to see and for good."""

    def validate(self, value: Any) -> None:
        super().validate(value)
        if contacts_in(value[: self.max_length]):
            raise ValidationError("Everyone sees a name, so it cannot hold an email address or a phone number.")


def one_line(text: str) -> str:
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    visible = "".join(char for char in spaced if not _is_dropped(char))
    return " ".join(visible.strip(f"{_JOINERS} ").split())


def _is_dropped(char: str) -> bool:
    # Some scripts need the joiners. NUL is kept so that Django's validator refuses it with a message.
    if char in _JOINERS or char == "\0":
        return False
    return unicodedata.category(char) in ("Cc", "Cf")


class WholeNumberField(forms.IntegerField):
    """A whole number, which always has bounds."""

    def __init__(self, *, min_value: int = 0, max_value: int = 999, **kwargs: Any) -> None:
        super().__init__(min_value=min_value, max_value=max_value, **kwargs)


class PointsField(forms.CharField):
    """Points as people type them (`20.5`, `20,5`, `20½`), cleaned to hundredths."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=20, widget=forms.TextInput({"inputmode": "decimal", "class": "short"}), **kwargs)

    def clean(self, value: Any) -> int | None:
        text = super().clean(value)
        try:
            return points.parse(text) if text else None
        except ValueError as error:
            raise ValidationError(f"{error}.") from error


class SentenceField(LineField):
    """A line that is closed with a full stop, so that the chronicle can run on from it."""

    def to_python(self, value: Any) -> str:
        text = super().to_python(value)
        if text and not text.endswith((".", "!", "?", "…")):
            return f"{text}."
        return text


def reason_field() -> LineField:
    return SentenceField(
        label="Reason", max_length=MOST_REASON_CHARACTERS, help_text="Everyone in the campaign will see it."
    )


def version_field() -> forms.CharField:
    """Names the state that a form was drawn from, so that a stale tab gets a message."""
    return forms.CharField(widget=forms.HiddenInput, max_length=64)


def errors_in_words(form: forms.BaseForm) -> list[str]:
    """Every error, each with the name of its field, for a form that is drawn by hand."""
    return [
        f"{form[name].label}: {error}" if name in form.fields else str(error)
        for name, errors in form.errors.items()
        for error in errors
    ]


# What a form is bound to: None for one that has not been sent.
Data = Mapping[str, Any] | None


class VersionForm(Form):
    version = version_field()
