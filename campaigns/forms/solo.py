"""Starting a solo campaign, and choosing its rivals."""

from collections.abc import Sequence

from django import forms

from campaigns.forms.base import Data, Form, VersionForm, WholeNumberField
from campaigns.forms.warlords.editing import WarlordForm
from campaigns.models import Warlord
from campaigns.rules.rulebooks.ruleset import Ruleset
from campaigns.rules.solo.rivals import RIVAL_COUNTS, USUAL_RIVALS


class SoloForm(WarlordForm):
    def __init__(self, data: Data, rules: Ruleset) -> None:
        super().__init__(data, rules, name="Sir Tristan")
        self.fields["enemy_domains"] = forms.MultipleChoiceField(
            label="Which enemies do you have figures for?",
            choices=[(domain.key, domain.name) for domain in rules.open_domains],
            required=False,
            widget=forms.CheckboxSelectMultiple,
            help_text="If you tick none, your rivals raise the same troops as you. You can change this later.",
        )
        self.fields["rivals"] = forms.TypedChoiceField(
            label="How many rivals?",
            choices=[(count, f"{count} rivals") for count in RIVAL_COUNTS],
            coerce=int,
            initial=USUAL_RIVALS,
            help_text="More rivals make a longer campaign.",
        )


class RivalDomainsForm(VersionForm):
    def __init__(self, data: Data, rules: Ruleset, rivals: Sequence[Warlord], version: str) -> None:
        super().__init__(data, initial={"version": version})
        self.seats = {f"rival{rival.seat.number}": rival.seat.number for rival in rivals}
        for name, rival in zip(self.seats, rivals, strict=True):
            choices = [(each.key, each.name) for each in rules.domains if not each.retired or each.key == rival.domain]
            self.fields[name] = forms.ChoiceField(label=rival.name, choices=choices, initial=rival.domain)

    @property
    def domains(self) -> dict[int, str]:
        return {seat: self.cleaned_data[name] for name, seat in self.seats.items()}


class NextBattleForm(Form):
    rival = WholeNumberField(required=False, max_value=1_000_000)
