"""Mending a typed-in levy or a revealed list."""

from dataclasses import replace

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.actions.battles import army_corrections
from campaigns.forms.base import errors_in_words
from campaigns.forms.battles.manage import MendLevyForm
from campaigns.forms.orders import MendListForm, army_fields
from campaigns.queries import obstacles
from campaigns.queries.orders.builder import builder
from campaigns.queries.orders.envelopes import muster_of
from campaigns.views.loaders import fight_or_404, organizer_or_404, participant_or_404
from campaigns.views.obstacles import turned_away
from campaigns.views.responses import form_page, get_or_post, page, posted, refusals_shown_on


@get_or_post
def mend_levy(request: HttpRequest, slug: str, number: int, index: int) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    participant = participant_or_404(fight_or_404(viewer, number), index)
    if answer := turned_away(request, obstacles.to_mend_levy(participant), participant.battle):
        return answer
    initial = {
        "version": participant.battle.stamp,
        "typed": " ".join(participant.levy["faces"]) if participant.levy else "",
    }
    form = MendLevyForm(posted(request), initial=initial)
    return form_page(
        request,
        viewer,
        form,
        lambda: army_corrections.mend_levy(by=viewer, participant=participant, **form.cleaned_data),
        back=participant.battle.get_absolute_url(),
        title=f"Correct the levy of {participant.warlord.name}",
        intro="" if participant.battle.is_revealed else "If the player has sealed, they will have to seal again.",
        button="Save the correction",
    )


@get_or_post
def mend_list(request: HttpRequest, slug: str, number: int, index: int) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    fight = fight_or_404(viewer, number)
    participant = participant_or_404(fight, index)
    if not fight.battle.has_armies:
        messages.error(request, "An army can be corrected only after everyone has sealed.")
        return redirect(fight.battle)
    if answer := turned_away(request, obstacles.to_play(viewer.campaign), fight.battle):
        return answer
    terms = muster_of(fight, participant).terms(participant.stance)
    is_submitted = bool(request.POST.get("do"))  # Without it, the builder is only asking for its totals.
    typed = request.POST.dict()
    if not typed:
        typed = army_fields(terms.domain, participant.orders) | {"version": fight.battle.stamp}
    form = MendListForm(typed, terms.domain)
    form.initial["version"] = fight.battle.stamp
    mended = replace(form.orders(participant.stance), ambushes=())
    if is_submitted and form.is_valid():
        with refusals_shown_on(form):
            army_corrections.mend_list(
                by=viewer,
                participant=participant,
                stands=mended.stands,
                dismounted=mended.dismounted,
                reason=form.cleaned_data["reason"],
                version=form.cleaned_data["version"],
            )
            return redirect(fight.battle)
    built = replace(builder(terms, mended, typed), slots=[])
    return page(
        request,
        viewer,
        "battles/mend_army.html",
        participant=participant,
        builder=built,
        typed=form.data,
        errors=built.not_listed(errors_in_words(form)) if is_submitted else [],
    )
