"""The organizer's tools for the map."""

from typing import Any

from django import forms

from campaigns.forms.base import Data, LineField, VersionForm, WholeNumberField, reason_field
from campaigns.models import Campaign, Seat
from campaigns.queries.realm.drawing import LARGEST_SEED
from campaigns.rules.realm.geography import LONGEST_FIEF_NAME

NO_ONE = "no-one"


class DrawRealmForm(VersionForm):
    seed = WholeNumberField(
        label="Map number",
        max_value=LARGEST_SEED,
        required=False,
        help_text="Leave it empty for a surprise. With as many players, the same number gives the same map.",
    )


class FiefNameForm(VersionForm):
    name = LineField(label="Name", max_length=LONGEST_FIEF_NAME, help_text="Battles named after it will follow.")


class FiefGrantForm(VersionForm):
    seat = forms.ChoiceField(label="Grant it to")
    as_castle = forms.BooleanField(
        label="Move this player’s castle here", required=False, help_text="The old castle’s fief becomes unheld."
    )
    reason = reason_field()

    def __init__(self, data: Data, campaign: Campaign, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        heads = list(campaign.warlords.filter(heads_line=True).select_related("seat").order_by("seat__name"))
        self.seats = {str(head.seat.number): head.seat for head in heads}
        players = [(str(head.seat.number), f"{head.seat.name} ({head.name})") for head in heads]
        field = self.fields["seat"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [("", "Choose…"), *players, (NO_ONE, "No one: leave it unheld")]

    def clean_seat(self) -> Seat | None:
        return self.seats.get(self.cleaned_data["seat"])
