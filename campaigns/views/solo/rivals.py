"""Meeting the next rival, raising rivals, and choosing their domains."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns.actions.solo import battles, rivals
from campaigns.forms.solo import NextBattleForm, RivalDomainsForm
from campaigns.paths import path_to
from campaigns.queries.solo import obstacles
from campaigns.queries.solo.contest import Contest
from campaigns.views.loaders import organizer_or_404
from campaigns.views.obstacles import turned_away
from campaigns.views.responses import form_page, get_or_post, posted, refusals_flashed


@require_POST
def next_battle(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    form = NextBattleForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    if not viewer.campaign.solo:
        return redirect(viewer.campaign)
    with refusals_flashed(request):
        rival = form.cleaned_data["rival"]
        battle = battles.next_battle(by=viewer, rival=rival)
        if battle and rival and not battle.participants.filter(seat__number=rival).exists():
            messages.warning(request, "You already have a battle ahead of you, against another enemy. Finish it first.")
        return redirect(battle or path_to("victory", slug))
    return redirect("victory" if Contest(viewer.campaign).victor else "campaign", slug)


@require_POST
def add_rivals(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    if not Contest(viewer.campaign).rivals:
        with refusals_flashed(request):
            rivals.add_rivals(by=viewer)
            messages.success(request, "Your rivals have laid claim to the realm. Hold half of it to win.")
    return redirect(viewer.campaign)


@get_or_post
def rival_domains(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    contest = Contest(viewer.campaign)
    if answer := turned_away(request, obstacles.to_change_rivals(contest), viewer.campaign):
        return answer
    form = RivalDomainsForm(posted(request), viewer.campaign.rules, contest.rivals, contest.domains_version)

    def save() -> None:
        rivals.change_domains(by=viewer, domains=form.domains, version=form.cleaned_data["version"])
        messages.success(request, "Your rivals’ armies are saved.")

    return form_page(
        request,
        viewer,
        form,
        save,
        back=path_to("campaign", slug),
        title="Your rivals’ armies",
        intro="Give each rival a domain that you have figures for. Past battles stay as they were.",
        button="Save",
    )
