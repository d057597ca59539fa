"""The field for uploading a picture."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from campaigns.importers.pictures.limits import MOST_UPLOAD_BYTES
from campaigns.importers.pictures.resizing import SIGNATURE_BYTES, refuse_at_sight
from campaigns.rules.refusal import Refusal


class PictureInput(forms.FileInput):
    template_name = "pictures/input.html"


class PictureField(forms.FileField):
    """Its page loads `scripts/pictures.js`, and its view passes the file to `views.pictures.intake.copies_of`."""

    def __init__(self, *, label: str, longest_side: int) -> None:
        attributes = {
            "accept": "image/jpeg,image/png,image/webp,image/heic,image/heif,.heic,.heif",
            "data-longest-side": longest_side,
            "data-most-bytes": MOST_UPLOAD_BYTES,
        }
        super().__init__(
            label=label,
            help_text="JPEG, PNG, WebP or HEIC, up to 20 MB. Hidden details, such as where it was taken, are removed.",
            widget=PictureInput(attributes),
            error_messages={"required": "Choose a picture."},
        )

    def validate(self, value: Any) -> None:
        super().validate(value)
        try:
            refuse_at_sight(value.read(SIGNATURE_BYTES), value.size)
        except Refusal as refused:
            raise ValidationError(str(refused)) from refused
        value.seek(0)
