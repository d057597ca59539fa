"""The form that uploads an exported campaign."""

from django import forms

from campaigns.forms.base import Form, LineField


class CampaignImportForm(Form):
    file = forms.FileField(
        label="Exported campaign",
        widget=forms.FileInput({"accept": ".json,.zip,application/json,application/zip", "data-keeps": True}),
        help_text="The file from a campaign’s Downloads page. If it is a zip file, do not unpack it.",
    )
    name = LineField(
        label="Your name in the campaign",
        required=False,
        help_text="Needed only if it has several organizers. Left empty, you take the first one’s place.",
    )
