"""Setting up a single battle."""

from collections.abc import Sequence
from typing import Any

from django import forms

from campaigns.forms.base import Data, Form
from campaigns.models import Seat, Warlord


class SeatChoice(forms.TypedChoiceField):
    """One of the campaign's seats, by its number. `empty` labels the choice of none, and makes the field optional."""

    def __init__(self, seats: Sequence[tuple[Seat, str]], label: str, empty: str = "", **kwargs: Any) -> None:
        by_number = {str(seat.number): seat for seat, _ in seats}
        choices = [("", empty or "Choose…")]
        choices += [(str(seat.number), name) for seat, name in seats]
        options = {"coerce": by_number.get, "empty_value": None, "required": not empty}
        super().__init__(label=label, choices=choices, **options | kwargs)


def by_warlord(warlords: Sequence[Warlord]) -> list[tuple[Seat, str]]:
    return [(warlord.seat, f"{warlord.name} ({warlord.seat.name})") for warlord in warlords]


def steward_field(seats: Sequence[Seat], empty: str) -> SeatChoice:
    help_text = "He moves the house warlord’s figures, and confirms the result."
    return SeatChoice([(seat, seat.name) for seat in seats], "House warlord moved by", empty, help_text=help_text)


class ArrangeForm(Form):
    def __init__(self, data: Data, warlords: Sequence[Warlord], members: Sequence[Seat]) -> None:
        alone = len(members) == 1
        super().__init__(data, initial={"first": members[0].number} if alone else {})
        self.fields["first"] = SeatChoice(by_warlord(warlords), "Warlord")
        opponents = [] if alone else by_warlord(warlords)
        self.fields["second"] = SeatChoice(opponents, "Against", empty="A house warlord")
        if not alone:
            self.fields["steward"] = steward_field(members, "No house warlord")


class ChallengeForm(Form):
    def __init__(self, data: Data, rivals: Sequence[Warlord]) -> None:
        super().__init__(data)
        self.fields["rival"] = SeatChoice(by_warlord(rivals), "Rival")
