"""Players and their warlords."""

from collections.abc import Mapping
from typing import Any

from django import forms

from campaigns.forms.base import Form, LineField, NameField, WholeNumberField
from campaigns.models import Link, Seat
from campaigns.queries.seats.requests import askable_seats
from campaigns.rules.rulebooks.ruleset import Ruleset
from campaigns.rules.warlords.advancement import ITEMS
from campaigns.rules.words import folded


class NameForm(Form):
    name = NameField(label="Name")


class JoinForm(Form):
    name = NameField(label="Your name", help_text="As the other players know you. Your warlord comes next.")


class AskForm(Form):
    """Whose seat he asks for, unless his link knows. Only a link that would let him join shows who is playing."""

    def __init__(self, data: Mapping[str, Any] | None, link: Link, name: str) -> None:
        super().__init__(data)
        if link.kind == Link.Kind.JOIN and link.campaign:
            names = [seat.name for seat in askable_seats(link.campaign)]
            choices = [("", "Choose…"), *((each, each) for each in names)]
            own = next((each for each in names if folded(each) == folded(name)), "")
            self.fields["name"] = forms.ChoiceField(label="Your name", choices=choices, initial=own)
        elif not link.seat:
            self.fields["name"] = LineField(label="Your name", help_text="As the other players know you.")


class AnswerForm(Form):
    request = forms.IntegerField()
    answer = forms.ChoiceField(choices=[(answer, answer) for answer in ("player", "organizer", "decline")])


class StatusForm(Form):
    def __init__(self, data: Mapping[str, Any] | None, seat: Seat, *, may_remove: bool) -> None:
        super().__init__(data, initial={"status": seat.status})
        choices = [
            (Seat.Status.ACTIVE, "Playing"),
            (Seat.Status.RESTING, "Resting: left out of pairings for now"),
            (Seat.Status.RETIRED, "Retired: forfeits battles that await orders, and can still read"),
            (Seat.Status.REMOVED, "Removed: forfeits battles that await orders, and loses the seat"),
        ]
        self.fields["status"] = forms.ChoiceField(
            label="Status", widget=forms.RadioSelect, choices=choices[: 3 + may_remove]
        )


class OfficeForm(Form):
    is_organizer = forms.BooleanField(label="Organizer", required=False)


class ReissueForm(Form):
    tenure = WholeNumberField(max_value=10**6, widget=forms.HiddenInput)


class WarlordForm(Form):
    name = NameField(label="Warlord’s name")

    def __init__(self, data: Mapping[str, Any] | None, rules: Ruleset, **initial: str) -> None:
        super().__init__(data, initial={"motivation": rules.motivations[0].key} | initial)
        motivations = [(m.key, f"{m.name}. {m.description}") for m in rules.motivations]
        self.fields["motivation"] = forms.ChoiceField(choices=motivations, widget=forms.RadioSelect)
        domains = [domain for domain in rules.domains if not domain.retired or domain.key == initial.get("domain")]
        choices = [(d.key, f"{d.name}{' (a house list)' * (d.origin == 'house')}") for d in domains]
        self.fields["domain"] = forms.ChoiceField(choices=choices, help_text="The troops that he can raise.")


class PurchaseForm(Form):
    item = forms.ChoiceField(choices=[(item, item) for item in ITEMS])
    level = WholeNumberField()
