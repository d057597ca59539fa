"""An organizer's rulings on one battle."""

from collections.abc import Sequence
from typing import Any

from django import forms

from campaigns.forms.base import Data, Form, LineField, reason_field, version_field


class CallOffForm(Form):
    reason = reason_field()
    version = version_field()


class ForfeitForm(CallOffForm):
    def __init__(self, data: Data, side_names: Sequence[str], initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        self.fields["winner"] = forms.TypedChoiceField(
            choices=list(enumerate(side_names)), coerce=int, widget=forms.RadioSelect
        )
        self.order_fields(["winner"])


class MendLevyForm(CallOffForm):
    typed = LineField(label="The right dice or cards", max_length=200)
    field_order = ["typed"]
