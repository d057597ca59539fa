"""An army list as the builder sends it: a field per troop key, `KEY.dismounted`, and `ambush.N.troop` and `.stands`."""

from collections.abc import Mapping
from typing import Any

from django import forms

from campaigns.forms.base import (
    Form,
    LineField,
    PointsField,
    WholeNumberField,
    reason_field,
    version_field,
)
from campaigns.rules.orders.army import MOST_AMBUSHES, Hidden, Orders, present
from campaigns.rules.orders.domain import Domain
from campaigns.rules.orders.stance import Muster
from campaigns.rules.points import ONE
from campaigns.rules.rulebooks.ruleset import Ruleset


def army_fields(domain: Domain, orders: Orders) -> dict[str, str]:
    """The inverse of `ArmyForm.orders`."""
    fields: dict[str, object] = dict(present(orders.stands))
    fields.pop(domain.warlord.key, None)
    fields |= {f"{key}.dismounted": count for key, count in present(orders.dismounted).items()}
    for slot, hidden in enumerate(orders.ambushes, 1):
        fields |= {f"ambush.{slot}.troop": hidden.troop, f"ambush.{slot}.stands": hidden.stands}
    return {name: str(value) for name, value in fields.items()}


class ArmyForm(Form):
    """It checks only that the fields are numbers and troops. What is legal is for the rules to say."""

    def __init__(self, data: Mapping[str, Any], domain: Domain) -> None:
        super().__init__(data)
        self.domain = domain
        for troop in domain.troops:
            labels = {troop.key: troop.name, f"{troop.key}.dismounted": f"Dismounted {troop.name}"}
            for name, label in labels.items():
                if name in data:
                    self.fields[name] = WholeNumberField(label=label, required=False)
        troops = [(troop.key, troop.name) for troop in domain.troops]
        self.slots = [slot for slot in range(1, MOST_AMBUSHES + 1) if data.get(f"ambush.{slot}.troop")]
        for slot in self.slots:
            self.fields[f"ambush.{slot}.troop"] = forms.ChoiceField(label=f"Ambush {slot}", choices=troops)
            self.fields[f"ambush.{slot}.stands"] = WholeNumberField(label=f"Stands in ambush {slot}", required=False)

    def orders(self, stance: str) -> Orders:
        """What could be read. A field with an error counts as empty, and the warlord is implied."""
        self.is_valid()
        read = {name: value for name, value in self.cleaned_data.items() if value is not None}
        keys = self.domain.by_key
        implied = {self.domain.warlord.key: 1}
        stands = {key: read.get(key, implied.get(key, 0)) for key in keys}
        dismounted = {key: read.get(f"{key}.dismounted", 0) for key in keys}
        slots = [f"ambush.{slot}" for slot in self.slots if f"ambush.{slot}.troop" in read]
        ambushes = tuple(Hidden(read[f"{slot}.troop"], read.get(f"{slot}.stands", 0)) for slot in slots)
        return Orders(stance, present(stands), present(dismounted), ambushes)


class OrdersForm(ArmyForm):
    version = WholeNumberField(max_value=10**6)
    # The page told him that he could replace this seal.
    replaceable = forms.BooleanField(required=False)
    # The token of the warning that he has answered with "Seal anyway".
    anyway = forms.CharField(required=False, max_length=64)


class MendListForm(ArmyForm):
    reason = reason_field()
    version = version_field()


class KeyField(forms.ChoiceField):
    """A key typed into an address, in any case."""

    def to_python(self, value: Any) -> str:
        return str(super().to_python(value)).strip().lower()


class CalculatorForm(Form):
    """The muster that the public calculator works with. Every field has a default."""

    points = PointsField(label="Army points", required=False)
    format = KeyField(choices=[("json", "json"), ("html", "html")], required=False)

    def __init__(self, data: Mapping[str, Any], rules: Ruleset) -> None:
        super().__init__(data)
        self.rules = rules
        domains = [(domain.key, domain.name) for domain in rules.domains]
        stances = [(stance.key, stance.name) for stance in rules.stances]
        self.fields["domain"] = KeyField(choices=domains, required=False)
        self.fields["stance"] = KeyField(choices=stances, required=False)
        self.fields["rank"] = WholeNumberField(min_value=1, max_value=len(rules.ranks), required=False)

    def muster(self) -> Muster:
        self.is_valid()
        read = self.cleaned_data
        rank = read.get("rank") or self.rules.start_rank
        domain = self.rules.domain(read.get("domain") or self.rules.domains[0].key)
        points = read.get("points")
        if points is None:
            points = self._average_points(rank)
        return Muster(self.rules, domain, points, rank)

    def _average_points(self, rank_number: int) -> int:
        """The household and an average roll, rounded down to whole points."""
        rank = self.rules.rank(rank_number)
        average_roll = rank.dice * (self.rules.levy.sides + 1) // 2
        return rank.household + average_roll * ONE

    @property
    def stance(self) -> str:
        return str(self.cleaned_data.get("stance") or self.rules.stances[0].key)


class LevyForm(Form):
    typed = LineField(label="What you rolled", max_length=200, required=False)
    shown = LineField(max_length=64, required=False)
