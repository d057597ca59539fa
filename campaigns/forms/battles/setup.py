"""Rounds, battles and their deadlines."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.core.exceptions import ValidationError
from django.utils import timezone

from campaigns.forms.base import Form, LineField, WholeNumberField, reason_field, version_field
from campaigns.models import Seat, Warlord

Data = Mapping[str, Any] | None


class ClubTime(forms.DateTimeField):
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


class SeatChoice(forms.TypedChoiceField):
    """One of the campaign's seats, by its number."""

    def __init__(self, seats: Sequence[tuple[Seat, str]], label: str, empty: str = "", **kwargs: Any) -> None:
        by_number = {str(seat.number): seat for seat, _ in seats}
        choices = [("", empty or "Choose…"), *((str(seat.number), name) for seat, name in seats)]
        options = {"coerce": by_number.get, "empty_value": None, "required": not empty}
        super().__init__(label=label, choices=choices, **options | kwargs)


def by_warlord(warlords: Sequence[Warlord]) -> list[tuple[Seat, str]]:
    return [(warlord.seat, f"{warlord.name} ({warlord.seat.name})") for warlord in warlords]


def steward_field(seats: Sequence[Seat], empty: str) -> SeatChoice:
    help_text = "He moves the house warlord’s figures, and confirms the result."
    return SeatChoice([(seat, seat.name) for seat in seats], "House warlord moved by", empty, help_text=help_text)


class DeadlinesForm(Form):
    def __init__(self, data: Data, zone: ZoneInfo, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        self.fields["orders_due"] = ClubTime(
            zone, "Orders due", "Then a legal draft is sealed, or else default orders."
        )
        self.fields["play_due"] = ClubTime(zone, "Game due", "Then an unplayed battle goes to the organizer.")
        self.fields["confirm_days"] = WholeNumberField(
            label="Days to confirm a report",
            min_value=1,
            max_value=60,
            required=False,
            help_text="Then it is confirmed.",
        )

    @property
    def deadlines(self) -> dict[str, Any]:
        return {name: self.cleaned_data.get(name) for name in ("orders_due", "play_due", "confirm_days")}


class BattleDeadlinesForm(DeadlinesForm):
    version = version_field()


class ArrangeForm(Form):
    def __init__(self, data: Data, warlords: Sequence[Warlord], members: Sequence[Seat]) -> None:
        alone = len(members) == 1
        super().__init__(data, initial={"first": members[0].number} if alone else {})
        self.fields["first"] = SeatChoice(by_warlord(warlords), "Warlord")
        self.fields["second"] = SeatChoice([] if alone else by_warlord(warlords), "Against", "A house warlord")
        if not alone:
            self.fields["steward"] = steward_field(members, "No house warlord")


class ChallengeForm(Form):
    def __init__(self, data: Data, rivals: Sequence[Warlord]) -> None:
        super().__init__(data)
        self.fields["rival"] = SeatChoice(by_warlord(rivals), "Rival")


class VersionForm(Form):
    version = version_field()


class PostponeForm(VersionForm):
    days = WholeNumberField(label="Days", min_value=1, max_value=3650)


class CallOffForm(Form):
    reason = reason_field()
    version = version_field()


class ForfeitForm(CallOffForm):
    def __init__(self, data: Data, names: Sequence[str], initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        self.fields["winner"] = forms.TypedChoiceField(
            choices=list(enumerate(names)), coerce=int, widget=forms.RadioSelect
        )
        self.order_fields(["winner"])


class LevyForm(Form):
    typed = LineField(label="What you rolled", max_length=200, required=False)


class MendLevyForm(CallOffForm):
    typed = LineField(label="The right dice or cards", max_length=200)
    field_order = ["typed"]


class NumberForm(Form):
    number = WholeNumberField(max_value=10**6, widget=forms.HiddenInput)
