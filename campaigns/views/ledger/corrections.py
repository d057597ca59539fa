"""Corrections. Each is shown first, and made only when he presses again on the same preview."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.access import Viewer
from campaigns.actions.ledger import corrections
from campaigns.forms.ledger import AmendForm, CorrectionForm, HonorForm, VoidForm
from campaigns.queries import obstacles
from campaigns.queries.battles.fights import results
from campaigns.queries.ledger.consequences import Consequences
from campaigns.queries.table_mode.ambushes import ambushes_seen
from campaigns.rules.orders.seal import fingerprint
from campaigns.views.loaders import fight_or_404, organizer_or_404, seat_or_404
from campaigns.views.obstacles import turned_away
from campaigns.views.responses import get_or_post, page, posted, refusals_shown_on
from campaigns.views.results import fields_of, result_page


@dataclass(frozen=True)
class Preview:
    consequences: Consequences
    # Names the fields and what they would change. It is posted back only from a page that shows this preview.
    seen: str
    # Why a press that was meant to make the correction only drew this.
    warning: str


def _correct(
    request: HttpRequest, viewer: Viewer, form: CorrectionForm, action: Callable[..., None]
) -> tuple[bool, Preview | None]:
    """Whether the correction was made, and otherwise what it would do."""
    read = form.cleaned_data
    seen = request.POST.get("seen", "")
    fields = fingerprint(repr(read))

    def name_of(consequences: Consequences) -> str:
        return fields + fingerprint(repr(consequences.gist))

    correct = partial(action, by=viewer, reason=read["reason"], as_debt=read["as_debt"])
    with refusals_shown_on(form):
        unseen = corrections.make_if(viewer, correct, lambda consequences: name_of(consequences) == seen)
        if not unseen:
            return True, None
        cause = "The campaign has moved on" if seen.startswith(fields) else "You edited the form"
        warning = f"Nothing has been changed yet. {cause} since the last preview, so check this one." if seen else ""
        return False, Preview(unseen, name_of(unseen), warning)
    return False, None


@get_or_post
def amend(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    fight = fight_or_404(viewer, number)
    battle, preview = fight.battle, None
    if answer := turned_away(request, obstacles.to_amend(fight), battle):
        return answer
    if not (battle.is_revealed and battle.is_settled):
        messages.error(request, "This battle has no confirmed result to amend.")
        return redirect(battle)
    ambushes = ambushes_seen(viewer, fight)
    forgotten = [ambush for ambush in ambushes if ambush.is_public and not ambush.sprung_at]
    form = AmendForm(fields_of(request, results(fight), version=battle.stamp), fight, forgotten)
    form.initial["version"] = battle.stamp
    if request.POST.get("do") == "send" and form.is_valid():
        action = partial(
            corrections.amend_result,
            battle=battle,
            report=form.report,
            springs=form.springs,
            version=form.cleaned_data["version"],
        )
        done, preview = _correct(request, viewer, form, action)
        if done:
            return redirect(battle)
    button = "Make this correction" if preview else "Show what will change"
    context = {"title": "Amend the result", "button": button, "preview": preview}
    return result_page(request, viewer, form, ambushes, **context)


@get_or_post
def void(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    fight = fight_or_404(viewer, number)
    if answer := turned_away(request, obstacles.to_void(fight.battle), fight.battle):
        return answer
    form, preview = VoidForm(posted(request), initial={"version": fight.battle.stamp}), None
    if form.is_valid():
        action = partial(corrections.void_result, battle=fight.battle, version=form.cleaned_data["version"])
        done, preview = _correct(request, viewer, form, action)
        if done:
            return redirect(fight.battle)
    context = {"title": "Void the result", "intro": f"{fight.title} will count for nothing.", "form": form}
    return page(
        request,
        viewer,
        "ledger/correction.html",
        preview=preview,
        back=fight.battle.get_absolute_url(),
        **context,
    )


@get_or_post
def adjust_honor(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    seat = seat_or_404(viewer, number)
    form, preview = HonorForm(posted(request), initial={"key": secrets.token_hex(16)}), None
    back = f"/c/{slug}/p/{number}/"
    if answer := turned_away(request, obstacles.to_play(viewer.campaign), back):
        return answer
    if form.is_valid():
        action = partial(
            corrections.adjust_honor, seat=seat, honor=form.cleaned_data["honor"], key=form.cleaned_data["key"]
        )
        done, preview = _correct(request, viewer, form, action)
        if done:
            messages.success(request, f"The honor of {seat.name} has been changed.")
            return redirect(back)
    context = {"title": f"Grant or dock honor: {seat.name}", "form": form, "preview": preview, "back": back}
    return page(request, viewer, "ledger/correction.html", **context)
