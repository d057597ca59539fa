"""An organizer's forms for the introduction, a round's name and scenario, and a battle's scenario."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.access import Viewer
from campaigns.actions.history.posts import version_of
from campaigns.actions.scenarios import staging
from campaigns.actions.scenarios.introduction import set_introduction
from campaigns.forms.scenarios import BattleScenarioForm, EditRoundForm, IntroductionForm
from campaigns.models import Round
from campaigns.models.battles import NO_MEETING
from campaigns.paths import path_to
from campaigns.queries import obstacles
from campaigns.queries.battles.fights import fights
from campaigns.queries.scenarios.changes import following, obstacle_to_changing
from campaigns.queries.scenarios.library import library_of
from campaigns.rules.words import listed
from campaigns.views.loaders import fight_or_404, organizer_or_404
from campaigns.views.obstacles import turned_away
from campaigns.views.responses import form_page, get_or_post, posted


@get_or_post
def introduction(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    campaign = viewer.campaign
    if answer := turned_away(request, obstacles.to_write(campaign), campaign):
        return answer
    initial = {"text": campaign.introduction, "version": version_of(campaign.introduction)}
    form = IntroductionForm(posted(request), initial=initial)
    return form_page(
        request,
        viewer,
        form,
        lambda: set_introduction(by=viewer, **form.cleaned_data),
        back=campaign.get_absolute_url(),
        tab="desk",
        title="The introduction",
        intro="Set the scene. It stays pinned to the campaign’s page. Leave it empty to take it down.",
        button="Save",
    )


@get_or_post
def round_story(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    round_ = get_object_or_404(viewer.campaign.rounds, number=number)
    back = path_to("round", slug, number)
    if answer := turned_away(request, obstacles.to_write(viewer.campaign), back):
        return answer
    form = EditRoundForm(posted(request), library_of(viewer.campaign), round_)
    why_fixed = _why_fixed(viewer, round_)
    offers_scenario = "scenario" in request.POST if form.is_bound else not why_fixed
    if not offers_scenario:
        del form.fields["scenario"]

    def save() -> None:
        staging.edit_round(by=viewer, number=number, **{"scenario": round_.played_scenario} | form.cleaned_data)
        if "scenario" in form.changed_data:
            _tell_of_exceptions(request, viewer, number)

    return form_page(
        request,
        viewer,
        form,
        save,
        back=back,
        template="scenarios/choose.html",
        tab="battles",
        title=f"The name and scenario of round {number}",
        intro="Each battle gets this scenario, unless it has its own or someone in it has sealed orders.",
        why_fixed=why_fixed,
        button="Save",
    )


def _why_fixed(viewer: Viewer, round_: Round) -> str:
    if not (round_.is_open and viewer.campaign.is_running):
        return "This round is over, so only its name can be changed."
    obstacle = obstacle_to_changing(viewer, following(viewer, round_))
    return obstacle.message if obstacle else ""


def _tell_of_exceptions(request: HttpRequest, viewer: Viewer, number: int) -> None:
    battles = (fight.battle for fight in fights(viewer.campaign, round__number=number))
    kept = [each for each in battles if each.scenario != each.round.scenario and each.status not in NO_MEETING]
    if kept:
        names = listed(f"battle {battle.number}" for battle in kept)
        messages.info(request, f"Saved. These have begun or have their own scenario, and did not change: {names}.")


@get_or_post
def battle_scenario(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    fight = fight_or_404(viewer, number)
    obstacle = obstacles.to_play(viewer.campaign) or obstacle_to_changing(viewer, [fight])
    if answer := turned_away(request, obstacle, fight.battle):
        return answer
    form = BattleScenarioForm(posted(request), library_of(viewer.campaign), fight)
    return form_page(
        request,
        viewer,
        form,
        lambda: staging.set_battle_scenario(by=viewer, battle=fight.battle, **form.cleaned_data),
        back=fight.battle.get_absolute_url(),
        template="scenarios/choose.html",
        tab="battles",
        title=f"The scenario of battle {number}",
        intro=f"{fight.title}.",
        button="Save",
    )
