"""The field for text of several lines that is kept as it was typed."""

from typing import Any

from django import forms


class TextAreaField(forms.CharField):
    """A line end counts as one character, as it does in the browser's own limit."""

    def __init__(self, *, rows: int, **kwargs: Any) -> None:
        super().__init__(widget=forms.Textarea({"rows": rows}), **kwargs)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")
