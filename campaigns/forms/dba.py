"""The questions that the umpire's aids ask, and a campaign's own ruling."""

from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.forms.base import Form, LineField, WholeNumberField, version_field
from campaigns.rules.dba.combat import TROOPS
from campaigns.rules.dba.elements import DEPTHS
from campaigns.text.markdown import MOST_RULING_CHARACTERS


class SearchForm(Form):
    q = LineField(label="Search the rulings", max_length=100, required=False, widget=forms.SearchInput)


class AidForm(Form):
    """Its state is the query string. What that leaves out has its initial value, so there is always an answer."""

    def __init__(self, query: QueryDict) -> None:
        super().__init__({name: field.initial for name, field in self.base_fields.items()} | query.dict())


def _troops(label: str, initial: str) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, initial=initial, choices=[(name, name) for name in TROOPS])


def _depth(label: str, initial: int) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(label=label, initial=initial, coerce=int, choices=[(d, f"{d} mm") for d in DEPTHS])


def _tick(label: str) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False)


def _measure(label: str, initial: int, least: int, most: int, **kwargs: Any) -> WholeNumberField:
    return WholeNumberField(label=label, initial=initial, min_value=least, max_value=most, **kwargs)


class CombatForm(AidForm):
    winner = _troops("Winner", "Warbands")
    loser = _troops("Loser", "Blades")
    doubled = _tick("The loser’s score was doubled")
    overlapping = _tick("The winner is giving an overlap")
    in_contact = _tick("The winner is still in contact with an enemy")


class ContactForm(AidForm):
    x = _measure("Across, mm", 60, -100, 100, help_text="Minus is to the left.")
    y = _measure("Back, mm", 30, -70, 85, help_text="Minus is ahead of the line.")
    facing = _measure("Facing, degrees", 270, 0, 360, help_text="0 is up, 90 is right.")
    depth = _depth("Attacker’s depth", 20)
    defender_depth = _depth("Defender’s depth", 20)


class AboutFaceForm(AidForm):
    distance = _measure("Move, mm", 50, 0, 200)
    wheel = _measure("Wheel, degrees", 0, -90, 90, help_text="After the move. Minus is to its left.")
    depth = _depth("Depth of base", 15)
    in_group = _tick("It is moving as part of a group")
    has_moved = _tick("It has already begun its move")


class FootprintForm(AidForm):
    men = _measure("Men", 1000, 1, 100_000)
    ranks = _measure("Ranks", 8, 1, 100)
    spacing = _measure("Feet to a man", 6, 1, 30, help_text="Both across and deep.")
    base_width = _measure("Base width, mm", 40, 10, 200)
    base_depth = _measure("Base depth, mm", 15, 5, 200)


class TableRulingForm(Form):
    title = LineField(label="Title", max_length=120, help_text="Such as “Cocked dice are rolled again”.")
    text = forms.CharField(label="The ruling", max_length=MOST_RULING_CHARACTERS, widget=forms.Textarea({"rows": 6}))


class ChangeRulingForm(TableRulingForm):
    version = version_field()


class RemoveRulingForm(Form):
    version = version_field()
