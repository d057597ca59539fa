"""The HTML of an input and of a select."""

from collections.abc import Container, Iterable, Mapping
from html import escape

from django.utils.safestring import SafeString


def input_html(attributes: Mapping[str, object]) -> SafeString:
    return SafeString(f"<input{_attributes(attributes)}>")


def select_html(
    attributes: Mapping[str, object], choices: Iterable[tuple[object, object]], selected: Container[object]
) -> SafeString:
    """Each choice is a value and its label. `selected` holds values."""
    options = "".join(_option(value, label, is_selected=value in selected) for value, label in choices)
    return SafeString(f"<select{_attributes(attributes)}>{options}</select>")


def _option(value: object, label: object, *, is_selected: bool) -> str:
    selected = " selected" if is_selected else ""
    return f'<option value="{escape(str(value))}"{selected}>{escape(str(label))}</option>'


def _attributes(attributes: Mapping[str, object]) -> str:
    """True gives the bare name. None and False give nothing."""
    html = ""
    for name, value in attributes.items():
        if value is True:
            html += f" {name}"
        elif value is not None and value is not False:
            html += f' {name}="{escape(str(value))}"'
    return html
