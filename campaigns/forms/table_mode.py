"""The form of a press in table mode."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from campaigns.forms.base import Form, LineField
from campaigns.models import Ambush
from campaigns.rules.orders.seal import fingerprint
from campaigns.rules.refusal import Refusal
from campaigns.rules.table_mode import buttons
from campaigns.rules.table_mode.buttons import PlaceAmbush, Press

# No one types into these fields, so whatever is wrong with one, the remedy is the same.
_RELOAD = dict.fromkeys(("required", "invalid", "max_length"), buttons.NOT_UNDERSTOOD)


class PressForm(Form):
    """One press of a button. Its key makes it count once, however often it is sent.

    The script gives each press a `key`. A page without scripts has one `nonce`, from which each button's key is made.
    """

    key = forms.RegexField(rf"\A{buttons.KEY}\Z", required=False, error_messages=_RELOAD)
    nonce = forms.CharField(max_length=32, required=False, error_messages=_RELOAD)
    do = forms.CharField(max_length=2000, error_messages=_RELOAD)
    seen = forms.IntegerField(min_value=0, max_value=10**6, required=False, error_messages=_RELOAD)
    cover = forms.ChoiceField(choices=Ambush.Cover, required=False)
    place = LineField(max_length=200, required=False)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        if not (data["key"] or data["nonce"]):
            raise ValidationError(buttons.NOT_UNDERSTOOD)
        try:
            data["press"] = buttons.parse(data["do"], data["cover"], data["place"], data["seen"])
        except Refusal as refused:
            raise ValidationError(str(refused)) from refused
        if isinstance(data["press"], PlaceAmbush) and not (data["cover"] and data["place"]):
            raise ValidationError("Choose the ambush’s cover, and say where it lies.")
        return data

    @property
    def press(self) -> Press:
        press: Press = self.cleaned_data["press"]
        return press

    @property
    def keyed(self) -> tuple[str, Press]:
        """The key and the press, as the action takes them."""
        data = self.cleaned_data
        key = data["key"] or fingerprint(data["nonce"] + data["do"])[:16]
        return key, self.press

    @property
    def problems(self) -> list[str]:
        return [str(message) for messages in self.errors.values() for message in messages]
