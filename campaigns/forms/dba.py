"""The questions that the DBA aids ask, and a campaign's own ruling."""

from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.forms.base import Form, LineField, WholeNumberField, version_field
from campaigns.forms.text_areas import TextAreaField
from campaigns.rules.dba.combat import TROOPS
from campaigns.rules.dba.elements import DEPTHS
from campaigns.text.limits import MOST_RULING_CHARACTERS


class SearchForm(Form):
    q = LineField(label="Search the rulings", max_length=100, required=False, widget=forms.SearchInput)


class AidForm(Form):
    """Bound to the query string. A field that is left out takes its initial value, so there is always an answer."""

    def __init__(self, query: QueryDict) -> None:
        defaults = {name: field.initial for name, field in self.base_fields.items()}
        super().__init__(defaults | query.dict())


def _troops(label: str, *, initial: str) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, initial=initial, choices=[(name, name) for name in TROOPS])


def _depth(label: str, *, initial: int) -> forms.TypedChoiceField:
    choices = [(depth, f"{depth} mm") for depth in DEPTHS]
    return forms.TypedChoiceField(label=label, initial=initial, coerce=int, choices=choices)


def _checkbox(label: str) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False)


def _measure(label: str, *, initial: int, least: int, most: int, **kwargs: Any) -> WholeNumberField:
    return WholeNumberField(label=label, initial=initial, min_value=least, max_value=most, **kwargs)


class CombatForm(AidForm):
    winner = _troops("Winner", initial="Warbands")
    loser = _troops("Loser", initial="Blades")
    doubled = _checkbox("The loser’s score was doubled")
    overlapping = _checkbox("The winner is giving an overlap")
    in_contact = _checkbox("The winner is still in contact with an enemy")


class ContactForm(AidForm):
    x = _measure("Across, mm", initial=60, least=-100, most=100, help_text="Minus is to the left.")
    y = _measure("Back, mm", initial=30, least=-70, most=85, help_text="Minus is ahead of the line.")
    facing = _measure("Facing, degrees", initial=270, least=0, most=360, help_text="0 is up, 90 is right.")
    depth = _depth("Attacker’s depth", initial=20)
    defender_depth = _depth("Defender’s depth", initial=20)


class AboutFaceForm(AidForm):
    distance = _measure("Move, mm", initial=50, least=0, most=200)
    wheel = _measure("Wheel, degrees", initial=0, least=-90, most=90, help_text="After the move. Minus is to its left.")
    depth = _depth("Depth of base", initial=15)
    in_group = _checkbox("It is moving as part of a group")
    has_moved = _checkbox("It has already begun its move")


class FootprintForm(AidForm):
    men = _measure("Men", initial=1000, least=1, most=100_000)
    ranks = _measure("Ranks", initial=8, least=1, most=100)
    spacing = _measure("Feet to a man", initial=6, least=1, most=30, help_text="Both across and deep.")
    base_width = _measure("Base width, mm", initial=40, least=10, most=200)
    base_depth = _measure("Base depth, mm", initial=15, least=5, most=200)


class TableRulingForm(Form):
    title = LineField(label="Title", max_length=120, help_text="Such as “Cocked dice are rolled again”.")
    text = TextAreaField(label="The ruling", rows=6, max_length=MOST_RULING_CHARACTERS)


class ChangeRulingForm(TableRulingForm):
    version = version_field()
