"""The forms of the page that connects a campaign to Discord."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from campaigns.forms.base import Form, LineField
from campaigns.models.discord import Topic
from campaigns.notifications.discord import addresses


class SecretInput(forms.TextInput):
    """What is pasted into it is never drawn again, nor kept by the browser or in a draft."""

    def __init__(self) -> None:
        super().__init__({"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false", "inputmode": "url"})

    def format_value(self, value: Any) -> None:
        return None


class TopicsForm(Form):
    topics = forms.MultipleChoiceField(
        label="What to post", choices=Topic.choices, widget=forms.CheckboxSelectMultiple, required=False
    )


class AddressForm(Form):
    address = LineField(
        label="Webhook address",
        max_length=500,
        widget=SecretInput,
        help_text="Keep it to yourself: anyone who has it can post in your channel. This site never shows it again.",
    )

    def clean_address(self) -> str:
        address = addresses.accepted(self.cleaned_data["address"])
        if not address:
            raise ValidationError(
                "That is not the whole address of a Discord webhook, which begins https://discord.com/api/webhooks/. "
                "In Discord, press “Copy Webhook URL”, then paste it here."
            )
        return address


class ConnectForm(AddressForm, TopicsForm):
    field_order = ["address", "topics"]
