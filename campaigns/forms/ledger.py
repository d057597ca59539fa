"""Corrections to results and to honor."""

from dataclasses import asdict

from django import forms

from campaigns.forms.base import Data, Form, WholeNumberField, reason_field, version_field
from campaigns.forms.results import ResultForm
from campaigns.rules.ledger import OpeningPosition
from campaigns.rules.rulebooks.ruleset import Ruleset
from campaigns.rules.warlords import openings
from campaigns.rules.warlords.advancement import ITEMS, SKILLS, Estate
from campaigns.rules.warlords.pronouns import Pronouns


class CorrectionForm(Form):
    reason = reason_field()
    as_debt = forms.BooleanField(
        label="Let purchases stand as a debt if they can no longer be afforded", required=False
    )


class VoidForm(CorrectionForm):
    version = version_field()


class AmendForm(ResultForm, VoidForm):
    """A result to replace the one that was confirmed."""


class HonorForm(CorrectionForm):
    honor = WholeNumberField(label="Honor", min_value=-999, help_text="A number below zero takes honor away.")
    purse = WholeNumberField(
        label="Honor to spend, if it differs",
        min_value=-999,
        required=False,
        help_text="Leave it empty to change the score and the honor to spend alike. Enter 0 for the score only.",
    )
    # Random for each page, so that a form sent twice changes the honor once.
    key = version_field()
    field_order = ["honor", "purse"]


class OpeningForm(VoidForm):
    """A position to replace the one that a line opened with."""

    def __init__(self, data: Data, rules: Ruleset, old: OpeningPosition, pronouns: Pronouns, version: str) -> None:
        super().__init__(data, initial={**asdict(old), **asdict(old.estate), "version": version})
        figures = {} if rules.event else _estate_fields(rules, old.estate, pronouns)
        figures["earned"] = WholeNumberField(label="Honor earned", max_value=openings.MOST_HONOR)
        if not rules.event:
            most = openings.MOST_HONOR
            figures["purse"] = WholeNumberField(label="Honor to spend", min_value=-most, max_value=most)
        for name, label in openings.TALLIES.items():
            if getattr(old, name) is not None:
                figures[name] = WholeNumberField(label=label, max_value=openings.MOST_RESULTS)
        self._figure_names = list(figures)
        self.fields = figures | self.fields

    @property
    def figures(self) -> list[forms.BoundField]:
        return [self[name] for name in self._figure_names]

    @property
    def position(self) -> OpeningPosition:
        values = {**self.initial, **self.cleaned_data}
        estate = Estate(*(values[item] for item in ITEMS))
        tallies = {name: values[name] for name in openings.TALLIES}
        return OpeningPosition(estate, values["earned"], values["purse"], **tallies)

    def clean(self) -> None:
        if not self.errors:
            for name, message in openings.contradictions(self.position):
                self.add_error(name, message)


def _estate_fields(rules: Ruleset, estate: Estate, pronouns: Pronouns) -> dict[str, forms.Field]:
    """A level that the rules have since put out of reach can stay as it is."""
    ranks = [(number, pronouns.title(rank.name)) for number, rank in enumerate(rules.ranks, 1)]
    fields: dict[str, forms.Field] = {"rank": forms.TypedChoiceField(label="Rank", choices=ranks, coerce=int)}
    for item, label in {"esteem": "Esteem", **SKILLS}.items():
        most = max(openings.highest_level(rules, item), estate.level(item))
        fields[item] = WholeNumberField(label=label, max_value=most)
    return fields
