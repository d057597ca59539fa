"""The forms of a phone that two players share."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from campaigns.forms.base import Form
from campaigns.forms.results import AssentForm


def _digits(label: str, noun: str, help_text: str = "", *, required: bool = True, shown: bool = False) -> forms.Field:
    # Marked as a one-time code, so that the browser does not offer to remember it.
    attributes = {"inputmode": "numeric", "autocomplete": "one-time-code", "class": "short"}
    return forms.RegexField(
        r"\A[0-9]{4,8}\Z",
        strip=True,
        required=required,
        label=label,
        help_text=help_text,
        widget=forms.TextInput(attributes) if shown else forms.PasswordInput(attributes),
        error_messages={"invalid": f"A {noun} is 4 to 8 digits."},
    )


class PinForm(Form):
    """The PIN may be left out where the guest has consented in another way."""

    pin = _digits("Your PIN", "PIN", required=False)


class GuestAssentForm(AssentForm):
    pin = _digits("Your PIN", "PIN")


class NewPinForm(Form):
    pin = _digits("New PIN", "PIN", "4 to 8 digits. You will type it on other people’s phones, so use it nowhere else.")
    again = _digits("New PIN again", "PIN")

    def clean(self) -> dict[str, Any]:
        if not self.errors and self.cleaned_data["pin"] != self.cleaned_data["again"]:
            raise ValidationError("The two PINs differ. Type them again.")
        return self.cleaned_data


class LendForm(Form):
    code = _digits("Choose a code", "code", "4 to 8 digits, for this once.", shown=True)


class TakeBackForm(Form):
    code = _digits("Your code", "code")
