"""Amending and voiding a result."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.actions.ledger import corrections
from campaigns.forms.ledger import AmendForm, VoidForm
from campaigns.queries import obstacles
from campaigns.queries.table_mode.ambushes import ambushes_seen
from campaigns.views.ledger.previews import try_correction
from campaigns.views.loaders import fight_or_404, organizer_or_404
from campaigns.views.obstacles import turned_away
from campaigns.views.responses import get_or_post, page, posted
from campaigns.views.results.reporting import amendment_fields, result_page


@get_or_post
def amend(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    fight = fight_or_404(viewer, number)
    battle = fight.battle
    if answer := turned_away(request, obstacles.to_amend(fight), battle):
        return answer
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
        is_made, preview = try_correction(request, viewer, form, action)
        if is_made:
            return redirect(battle)
    button = "Make this correction" if preview else "Show what will change"
    return result_page(request, viewer, form, ambushes, title="Correct the result", button=button, preview=preview)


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
        is_made, preview = try_correction(request, viewer, form, action)
        if is_made:
            return redirect(fight.battle)
    return page(
        request,
        viewer,
        "ledger/correction.html",
        title="Cancel the result",
        intro=f"{fight.title} will count for nothing.",
        form=form,
        preview=preview,
        back=fight.battle.get_absolute_url(),
    )
