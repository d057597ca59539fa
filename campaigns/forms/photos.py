"""Posting a photo, captioning it and removing it."""

from django import forms

from campaigns.forms.base import Form, LineField, reason_field
from campaigns.forms.pictures import PictureField, PicturesField
from campaigns.importers.pictures.limits import PHOTO_SIDE
from campaigns.models.photos import LONGEST_CAPTION


def _caption_field(help_text: str = "A few words about what it shows. You can leave it empty.") -> LineField:
    return LineField(label="Caption", max_length=LONGEST_CAPTION, required=False, help_text=help_text)


class PhotosForm(Form):
    picture = PicturesField(label="Photos", longest_side=PHOTO_SIDE)
    caption = _caption_field("You can leave it empty. With several photos, it goes under the first.")


class NewBannerForm(Form):
    picture = PictureField(label="Photo", longest_side=PHOTO_SIDE)
    caption = _caption_field()


class CaptionForm(Form):
    caption = _caption_field()


class PhotoRemovalForm(Form):
    """For an organizer who removes another's."""

    reason = reason_field()


class BannerForm(Form):
    is_banner = forms.BooleanField(required=False)
