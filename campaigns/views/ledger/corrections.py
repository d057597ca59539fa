"""An organizer's corrections. Each is previewed first, and made only when he confirms that same preview."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.access import Viewer
from campaigns.actions.ledger import corrections
from campaigns.forms.ledger import AmendForm, CorrectionForm, HonorForm, VoidForm
from campaigns.paths import path_to
from campaigns.queries import obstacles
from campaigns.queries.ledger.consequences import Consequences
from campaigns.queries.table_mode.ambushes import ambushes_seen
from campaigns.rules.orders.seal import fingerprint
from campaigns.views.loaders import fight_or_404, organizer_or_404, seat_or_404
from campaigns.views.obstacles import turned_away
from campaigns.views.responses import get_or_post, page, posted, refusals_shown_on
from campaigns.views.results import amendment_fields, result_page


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


def _correct(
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
        unseen = corrections.make_if(viewer, correct, lambda consequences: fingerprint_of(consequences) == seen)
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


@get_or_post
def amend(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    fight = fight_or_404(viewer, number)
    battle = fight.battle
    if answer := turned_away(request, obstacles.to_amend(fight), battle):
        return answer
    if not (battle.is_revealed and battle.is_settled):
        messages.error(request, "This battle has no confirmed result to amend.")
        return redirect(battle)
    ambushes = ambushes_seen(viewer, fight)
    springable = [ambush for ambush in ambushes if ambush.is_public and not ambush.sprung_at]
    form = AmendForm(amendment_fields(request, fight), fight, springable)
    form.initial["version"] = battle.stamp
    preview = None
    if request.POST.get("do") == "send" and form.is_valid():
        action = partial(
            corrections.amend_result,
            battle=battle,
            report=form.report,
            springs=form.springs,
            version=form.cleaned_data["version"],
        )
        is_made, preview = _correct(request, viewer, form, action)
        if is_made:
            return redirect(battle)
    button = "Make this correction" if preview else "Show what will change"
    return result_page(request, viewer, form, ambushes, title="Amend the result", button=button, preview=preview)


@get_or_post
def void(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    fight = fight_or_404(viewer, number)
    if answer := turned_away(request, obstacles.to_void(fight.battle), fight.battle):
        return answer
    form = VoidForm(posted(request), initial={"version": fight.battle.stamp})
    preview = None
    if form.is_valid():
        action = partial(corrections.void_result, battle=fight.battle, version=form.cleaned_data["version"])
        is_made, preview = _correct(request, viewer, form, action)
        if is_made:
            return redirect(fight.battle)
    return page(
        request,
        viewer,
        "ledger/correction.html",
        title="Void the result",
        intro=f"{fight.title} will count for nothing.",
        form=form,
        preview=preview,
        back=fight.battle.get_absolute_url(),
    )


@get_or_post
def adjust_honor(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    seat = seat_or_404(viewer, number)
    back = path_to("seat", slug, number)
    if answer := turned_away(request, obstacles.to_play(viewer.campaign), back):
        return answer
    form = HonorForm(posted(request), initial={"key": secrets.token_hex(16)})
    preview = None
    if form.is_valid():
        data = form.cleaned_data
        action = partial(corrections.adjust_honor, seat=seat, honor=data["honor"], key=data["key"])
        is_made, preview = _correct(request, viewer, form, action)
        if is_made:
            messages.success(request, f"The honor of {seat.name} has been changed.")
            return redirect(back)
    title = f"Grant or dock honor: {seat.name}"
    return page(request, viewer, "ledger/correction.html", title=title, form=form, preview=preview, back=back)
