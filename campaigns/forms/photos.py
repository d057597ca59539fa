"""Posting a photo, captioning it and removing it."""

from django import forms

from campaigns.forms.base import Form, LineField, reason_field
from campaigns.forms.pictures import PictureField
from campaigns.importers.pictures.limits import PHOTO_SIDE
from campaigns.models.photos import LONGEST_CAPTION


def _caption_field() -> LineField:
    help_text = "A few words about what it shows. You can leave it empty."
    return LineField(label="Caption", max_length=LONGEST_CAPTION, required=False, help_text=help_text)


class PhotoForm(Form):
    picture = PictureField(label="Photo", longest_side=PHOTO_SIDE)
    caption = _caption_field()


class CaptionForm(Form):
    caption = _caption_field()


class PhotoRemovalForm(Form):
    """For an organizer who removes another's."""

    reason = reason_field()


class BannerForm(Form):
    is_banner = forms.BooleanField(required=False)
