"""Checking a receipt."""

import re

from django.core.exceptions import ValidationError

from campaigns.forms.base import Form, LineField


class ReceiptForm(Form):
    kept = LineField(label="A check code that you kept", max_length=100, help_text="All of it, or how it begins.")

    def clean_kept(self) -> str:
        kept = re.sub(r"[\s….-]", "", self.cleaned_data["kept"]).lower()
        if not re.fullmatch(r"[0-9a-f]{8,64}", kept):
            raise ValidationError("Enter from 8 to 64 characters of it, each 0 to 9 or a to f.")
        return kept
