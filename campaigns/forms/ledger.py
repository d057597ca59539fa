"""Corrections to results and to honor."""

from django import forms

from campaigns.forms.base import Form, WholeNumberField, reason_field, version_field
from campaigns.forms.results import ResultForm


class CorrectionForm(Form):
    reason = reason_field()
    as_debt = forms.BooleanField(
        label="Let purchases stand as a debt if they can no longer be afforded", required=False
    )


class VoidForm(CorrectionForm):
    version = version_field()


class AmendForm(ResultForm, VoidForm):
    """A result to replace the one that was confirmed."""


class HonorForm(CorrectionForm):
    honor = WholeNumberField(label="Honor", min_value=-999, help_text="A number below zero docks honor.")
    # Random for each page, so that a form sent twice changes the honor once.
    key = version_field()
    field_order = ["honor"]
