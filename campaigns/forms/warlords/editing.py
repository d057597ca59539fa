"""Creating a warlord, and spending his honor."""

from collections.abc import Mapping
from typing import Any

from django import forms

from campaigns.forms.base import Form, NameField, WholeNumberField
from campaigns.rules.rulebooks.ruleset import Ruleset
from campaigns.rules.warlords.advancement import ITEMS


class WarlordForm(Form):
    name = NameField(label="Warlord’s name")

    def __init__(self, data: Mapping[str, Any] | None, rules: Ruleset, **initial: str) -> None:
        super().__init__(data, initial={"motivation": rules.motivations[0].key} | initial)
        motivations = [(each.key, f"{each.name}. {each.description}") for each in rules.motivations]
        self.fields["motivation"] = forms.ChoiceField(choices=motivations, widget=forms.RadioSelect)
        domains = [
            (domain.key, f"{domain.name} (a house list)" if domain.origin == "house" else domain.name)
            for domain in rules.domains
            if not domain.retired or domain.key == initial.get("domain")
        ]
        self.fields["domain"] = forms.ChoiceField(choices=domains, help_text="The troops that he can raise.")


class PurchaseForm(Form):
    item = forms.ChoiceField(choices=[(item, item) for item in ITEMS])
    level = WholeNumberField()
