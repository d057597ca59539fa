"""An organizer's rulings on one battle."""

from collections.abc import Sequence
from typing import Any

from django import forms

from campaigns.forms.base import Data, Form, LineField, reason_field, version_field
from campaigns.models import Participant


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


class DropForm(CallOffForm):
    def __init__(self, data: Data, droppable: Sequence[Participant], initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        by_seat = {str(participant.seat.number): participant for participant in droppable}
        self.fields["participant"] = forms.TypedChoiceField(
            label="Who drops out",
            choices=[(number, f"{each.warlord.name} ({each.seat.name})") for number, each in by_seat.items()],
            coerce=by_seat.__getitem__,
            widget=forms.RadioSelect,
            error_messages={"invalid_choice": "That warlord has dropped out already, or is the last one on that side."},
        )
        self.order_fields(["participant"])


class MendLevyForm(CallOffForm):
    typed = LineField(label="The right dice or cards", max_length=200)
    field_order = ["typed"]
