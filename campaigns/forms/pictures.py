"""The fields for uploading one picture, and several."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile

from campaigns.importers.pictures.limits import MOST_UPLOAD_BYTES
from campaigns.importers.pictures.resizing import SIGNATURE_BYTES, refuse_at_sight
from campaigns.rules.refusal import Refusal

MOST_AT_ONCE = 10
_KINDS = "JPEG, PNG, WebP or HEIC, up to 20 MB"


class PictureInput(forms.FileInput):
    template_name = "pictures/input.html"


class PicturesInput(PictureInput):
    allow_multiple_selected = True


class PictureField(forms.FileField):
    """Its page loads `scripts/pictures.js`, and its view passes the file to `views.pictures.intake.copies_of`."""

    input_class = PictureInput
    advice = f"{_KINDS}. Hidden details, such as where it was taken, are removed."

    def __init__(self, *, label: str, longest_side: int) -> None:
        attributes = {
            "accept": "image/jpeg,image/png,image/webp,image/heic,image/heif,.heic,.heif",
            "data-longest-side": longest_side,
            "data-most-bytes": MOST_UPLOAD_BYTES,
            "data-keeps": True,
        }
        super().__init__(
            label=label,
            help_text=self.advice,
            widget=self.input_class(attributes),
            error_messages={"required": "Choose a picture."},
        )

    def validate(self, value: Any) -> None:
        super().validate(value)
        try:
            refuse_at_sight(value.read(SIGNATURE_BYTES), value.size)
        except Refusal as refused:
            raise ValidationError(str(refused)) from refused
        value.seek(0)


class PicturesField(PictureField):
    """It is cleaned to a list of files, in the order in which they were chosen."""

    input_class = PicturesInput
    advice = (
        f"Choose one, or up to {MOST_AT_ONCE} at once. {_KINDS} in all. "
        "Hidden details, such as where they were taken, are removed."
    )

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {"data-most-files": MOST_AT_ONCE}

    def clean(self, data: Any, initial: Any = None) -> list[UploadedFile]:
        files = data or [None]
        if len(files) > MOST_AT_ONCE:
            raise ValidationError(f"You chose {len(files)} pictures. Choose up to {MOST_AT_ONCE} at a time.")
        for file in files:
            try:
                super().clean(file)
            except ValidationError as error:
                raise ValidationError(about_one_of(files, file, " ".join(error.messages))) from error
        return files


def about_one_of(files: Sequence[UploadedFile], file: UploadedFile, message: str) -> str:
    """Among several, say which file is meant."""
    return f"{file.name}: {message}" if len(files) > 1 else message
