"""A correction is shown first, and made only when he presses again on the same preview."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from django.http import HttpRequest

from campaigns.access import Viewer
from campaigns.actions.ledger import repairs
from campaigns.forms.ledger import CorrectionForm
from campaigns.queries.ledger.consequences import Consequences
from campaigns.rules.orders.seal import fingerprint
from campaigns.views.responses import refusals_shown_on


@dataclass(frozen=True)
class Preview:
    consequences: Consequences
    # A fingerprint of the fields and their consequences. It is posted back only from a page that shows this preview.
    seen: str
    # If he confirmed a preview that was out of date, why he is shown this one instead.
    warning: str


class CorrectionAttempt(NamedTuple):
    is_made: bool = False
    preview: Preview | None = None


def try_correction(
    request: HttpRequest, viewer: Viewer, form: CorrectionForm, action: Callable[..., None]
) -> CorrectionAttempt:
    """Make the correction if he has seen what it will do, and otherwise preview it. A refusal goes on the form."""
    data = form.cleaned_data
    seen = request.POST.get("seen", "")
    fields_fingerprint = fingerprint(repr(data))

    def fingerprint_of(consequences: Consequences) -> str:
        return fields_fingerprint + fingerprint(repr(consequences.gist))

    correct = partial(action, by=viewer, reason=data["reason"], as_debt=data["as_debt"])
    with refusals_shown_on(form):
        unseen = repairs.make_if(viewer, correct, lambda consequences: fingerprint_of(consequences) == seen)
        if not unseen:
            return CorrectionAttempt(is_made=True)
        warning = _stale_preview_warning(seen, fields_fingerprint)
        return CorrectionAttempt(preview=Preview(unseen, fingerprint_of(unseen), warning))
    return CorrectionAttempt()


def _stale_preview_warning(seen: str, fields_fingerprint: str) -> str:
    if not seen:
        return ""
    cause = "The campaign has moved on" if seen.startswith(fields_fingerprint) else "You edited the form"
    return f"Nothing has been changed yet. {cause} since the last preview, so check this one."
