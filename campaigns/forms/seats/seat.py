"""Taking a seat, and changing one."""

from django import forms

from campaigns.forms.base import Data, Form, LineField, NameField, WholeNumberField
from campaigns.models import Link, Seat
from campaigns.queries.seats.requests import askable_seats
from campaigns.rules.words import folded


class NameForm(Form):
    name = NameField(label="Name")


class JoinForm(Form):
    name = NameField(label="Your name", help_text="As the other players know you. You name your warlord next.")


class AskForm(Form):
    """Whose seat someone asks to be let back into.

    An open join link lists the players, since its holder could join and see them anyway. A link to a seat needs no
    name. With any other link he must type his name.
    """

    def __init__(self, data: Data, link: Link, suggested_name: str) -> None:
        super().__init__(data)
        if link.kind == Link.Kind.JOIN and link.campaign:
            names = [seat.name for seat in askable_seats(link.campaign)]
            choices = [("", "Choose…"), *((name, name) for name in names)]
            initial = next((name for name in names if folded(name) == folded(suggested_name)), "")
            self.fields["name"] = forms.ChoiceField(label="Your name", choices=choices, initial=initial)
        elif not link.seat:
            self.fields["name"] = LineField(label="Your name", help_text="As the other players know you.")


class AnswerForm(Form):
    request = forms.IntegerField()
    answer = forms.ChoiceField(choices=[(answer, answer) for answer in ("player", "organizer", "decline")])


class StatusForm(Form):
    def __init__(self, data: Data, seat: Seat, *, may_remove: bool) -> None:
        super().__init__(data, initial={"status": seat.status})
        choices = [
            (Seat.Status.ACTIVE, "Playing"),
            (Seat.Status.RESTING, "Resting: left out of pairings for now"),
            (Seat.Status.RETIRED, "Retired: gives up battles that still need orders, and can still read"),
        ]
        if may_remove:
            choices.append(
                (Seat.Status.REMOVED, "Removed: gives up battles that still need orders, and leaves the campaign")
            )
        self.fields["status"] = forms.ChoiceField(label="Status", widget=forms.RadioSelect, choices=choices)


class OfficeForm(Form):
    is_organizer = forms.BooleanField(label="Organizer", required=False)


class ReissueForm(Form):
    tenure = WholeNumberField(max_value=10**6, widget=forms.HiddenInput)
