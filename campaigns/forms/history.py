"""Forms for writing, and for searching the chronicle."""

from typing import Any

from django import forms

from campaigns.forms.base import Form, LineField, WholeNumberField, reason_field, version_field
from campaigns.forms.text_areas import TextAreaField
from campaigns.queries.history.chronicle import EVERYTHING, HIGHLIGHTS
from campaigns.text.events.base import KIND_LABELS
from campaigns.text.markdown import MOST_CHARACTERS

MARKDOWN_HELP = (
    "Paste an address and it becomes a link. You can also write *italic*, **bold**, # a heading and - a list."
)


class MarkdownField(TextAreaField):
    def __init__(self, *, max_length: int = MOST_CHARACTERS, **kwargs: Any) -> None:
        super().__init__(rows=12, max_length=max_length, help_text=MARKDOWN_HELP, **kwargs)


class BiographyForm(Form):
    text = MarkdownField(label="Life story", required=False)
    version = version_field()


class PostForm(Form):
    title = LineField(label="Title (optional)", max_length=120, required=False)
    text = MarkdownField(label="Text")


class EditPostForm(PostForm):
    version = version_field()


class WithdrawalForm(Form):
    version = version_field()


class RemovalForm(WithdrawalForm):
    reason = reason_field()


class ChronicleForm(Form):
    q = LineField(label="Search", max_length=100, required=False)
    warlord = WholeNumberField(min_value=1, max_value=10**6, required=False)
    round = WholeNumberField(max_value=10**6, required=False)
    kind = forms.ChoiceField(choices=list(KIND_LABELS.items()), required=False)
    show = forms.ChoiceField(choices=[(HIGHLIGHTS, "Highlights"), (EVERYTHING, "Everything")], required=False)
    page = WholeNumberField(min_value=1, max_value=10**6, required=False)
