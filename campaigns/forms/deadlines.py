"""Setting and postponing deadlines."""

from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.core.exceptions import ValidationError
from django.utils import timezone

from campaigns.forms.base import Data, Form, VersionForm, WholeNumberField, version_field


class ClubTimeField(forms.DateTimeField):
    """A date and time on the campaign's clock."""

    def __init__(self, zone: ZoneInfo, label: str, consequence: str) -> None:
        widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")
        super().__init__(
            label=label, help_text=consequence, required=False, widget=widget, input_formats=["%Y-%m-%d %H:%M"]
        )
        self.zone = zone

    def prepare_value(self, value: Any) -> Any:
        with timezone.override(self.zone):
            return super().prepare_value(value)

    def to_python(self, value: Any) -> datetime | None:
        with timezone.override(self.zone):
            moment: datetime | None = super().to_python(value)
        if moment and not 2000 <= moment.year < 2200:
            raise ValidationError(f"The year {moment.year} cannot be right.")
        return moment


class DeadlinesForm(Form):
    def __init__(self, data: Data, zone: ZoneInfo, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        self.fields["orders_due"] = ClubTimeField(
            zone, "Orders due", "After this, a late player’s saved army is sealed, or a standard one."
        )
        self.fields["play_due"] = ClubTimeField(zone, "Game due", "After this, the organizer decides.")
        self.fields["confirm_days"] = WholeNumberField(
            label="Days to confirm a report",
            min_value=1,
            max_value=60,
            required=False,
            help_text="If no one answers by then, the report stands.",
        )

    @property
    def deadlines(self) -> dict[str, Any]:
        return {name: self.cleaned_data.get(name) for name in ("orders_due", "play_due", "confirm_days")}


class BattleDeadlinesForm(DeadlinesForm):
    version = version_field()


class PostponeForm(VersionForm):
    days = WholeNumberField(label="Days", min_value=1, max_value=3650)
