"""A correction is shown first, and made only when he presses again on the same preview."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, Self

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
    # A `_Seen`, as text. It is posted back only from a page that shows this preview.
    seen: str
    # If he confirmed a preview that was out of date, why he is shown this one instead.
    warning: str


class _Seen(NamedTuple):
    """Names one preview: fingerprints of the form's fields and of their consequences, and the campaign's stamp."""

    fields: str = ""
    consequences: str = ""
    stamp: str = ""

    @classmethod
    def read(cls, text: str) -> Self:
        return cls(*text.split("_", 2))

    def __str__(self) -> str:
        return "_".join(self)


class CorrectionAttempt(NamedTuple):
    is_made: bool = False
    preview: Preview | None = None


def try_correction(
    request: HttpRequest, viewer: Viewer, form: CorrectionForm, action: Callable[..., None]
) -> CorrectionAttempt:
    """Make the correction if he has seen what it will do, and otherwise preview it. A refusal goes on the form."""
    data = form.cleaned_data
    seen = _Seen.read(request.POST.get("seen", ""))
    fields = fingerprint(repr(data))
    is_same_form = seen.fields == fields

    def is_agreed(consequences: Consequences) -> bool:
        return is_same_form and seen.consequences == _fingerprint_of(consequences)

    correct = partial(action, by=viewer, reason=data["reason"], as_debt=data["as_debt"])
    with refusals_shown_on(form):
        unseen = repairs.make_if(viewer, correct, is_agreed, agreed_at=seen.stamp if is_same_form else "")
        if not unseen:
            return CorrectionAttempt(is_made=True)
        shown = _Seen(fields, _fingerprint_of(unseen), unseen.stamp)
        warning = _stale_preview_warning(is_same_form) if seen.fields else ""
        return CorrectionAttempt(preview=Preview(unseen, str(shown), warning))
    return CorrectionAttempt()


def _fingerprint_of(consequences: Consequences) -> str:
    return fingerprint(repr(consequences.gist))


def _stale_preview_warning(is_same_form: bool) -> str:
    cause = "The campaign has moved on" if is_same_form else "You edited the form"
    return f"Nothing has been changed yet. {cause} since the last preview, so check this one."
