"""Creating a warlord, the stands that his player owns, and spending his honor."""

from collections.abc import Mapping
from typing import Any

from django import forms

from campaigns.forms.base import Form, NameField, WholeNumberField, version_field
from campaigns.rules.orders.army import Stands
from campaigns.rules.orders.domain import Domain
from campaigns.rules.rulebooks.ruleset import Ruleset
from campaigns.rules.warlords.advancement import ITEMS
from campaigns.rules.warlords.pronouns import HE, PRONOUNS


class DomainField(forms.ChoiceField):
    """A choice of domain, with the troops of each under it."""

    def __init__(self, domains: list[Domain], unit: str) -> None:
        choices = [
            (domain.key, f"{domain.name} (a house list)" if domain.origin == "house" else domain.name)
            for domain in domains
        ]
        super().__init__(
            choices=choices,
            initial=domains[0].key if domains else None,
            help_text="The warlord’s homeland. It decides which troops you can raise.",
        )
        self.template_name = "warlords/domain_field.html"
        self.domains = domains
        self.unit = unit


class PronounForm(Form):
    pronoun = forms.ChoiceField(
        label="Speak of this warlord as",
        choices=[(pronoun, pronoun.capitalize()) for pronoun in PRONOUNS],
        widget=forms.RadioSelect,
        required=False,
        initial=HE.they,
        help_text="With “she”, ranks change to match: Baroness, Duchess, Queen.",
    )

    def clean_pronoun(self) -> str:
        """A form that does not send one keeps what the warlord has."""
        return str(self.cleaned_data["pronoun"] or self["pronoun"].initial)


class WarlordForm(PronounForm):
    name = NameField(label="Warlord’s name")
    field_order = ["name", "pronoun"]

    def __init__(self, data: Mapping[str, Any] | None, rules: Ruleset, **initial: str) -> None:
        super().__init__(data, initial={"motivation": rules.motivations[0].key} | initial)
        motivations = [(each.key, f"{each.name}. {each.description}") for each in rules.motivations]
        self.fields["motivation"] = forms.ChoiceField(
            choices=motivations,
            widget=forms.RadioSelect,
            help_text="It decides which deeds bring the most honor. Honor is your score.",
        )
        domains = [domain for domain in rules.domains if not domain.retired or domain.key == initial.get("domain")]
        self.fields["domain"] = DomainField(domains, rules.unit)


class OwnedStandsForm(Form):
    version = version_field()

    def __init__(self, data: Mapping[str, Any] | None, domain: Domain, owned: Stands, version: str) -> None:
        super().__init__(data, initial={"version": version})
        self.troops = {f"owned.{troop.key}": troop for troop in domain.troops if troop is not domain.warlord}
        for name, troop in self.troops.items():
            widget = forms.NumberInput({"class": "short", "inputmode": "numeric", "placeholder": "any"})
            self.fields[name] = WholeNumberField(
                label=troop.name, required=False, initial=owned.get(troop.key), widget=widget
            )

    @property
    def stands(self) -> dict[str, int]:
        counts = {troop.key: self.cleaned_data[name] for name, troop in self.troops.items()}
        return {key: count for key, count in counts.items() if count is not None}


class PurchaseForm(Form):
    item = forms.ChoiceField(choices=[(item, item) for item in ITEMS])
    level = WholeNumberField()
