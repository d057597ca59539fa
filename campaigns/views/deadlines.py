"""Setting, postponing and applying deadlines."""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns import ambient
from campaigns.access import Viewer
from campaigns.actions.deadlines import expiry, scheduling
from campaigns.actions.deadlines.scheduling import Deadlines
from campaigns.forms.base import VersionForm
from campaigns.forms.deadlines import BattleDeadlinesForm, PostponeForm
from campaigns.models.battles import Status
from campaigns.paths import path_to
from campaigns.queries import obstacles
from campaigns.queries.deadlines import postponements
from campaigns.queries.deadlines.postponements import Postponement
from campaigns.queries.rounds.pairings import latest_round
from campaigns.rules.refusal import refusal, refuse_if
from campaigns.rules.words import counted
from campaigns.views.loaders import battle_or_404, fight_or_404, organizer_or_404
from campaigns.views.obstacles import turned_away
from campaigns.views.responses import form_page, get_or_post, page, posted, refusals_flashed, refusals_shown_on


@get_or_post
def set_deadlines(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    battle = battle_or_404(viewer, number)
    if answer := turned_away(request, obstacles.to_settle(battle), battle):
        return answer
    initial = asdict(Deadlines(battle.orders_due, battle.play_due, battle.confirm_days)) | {"version": battle.stamp}
    form = BattleDeadlinesForm(posted(request), viewer.campaign.zone, initial)
    if battle.is_revealed:
        del form.fields["orders_due"]
    if battle.status in (Status.REPORTED, Status.DISPUTED):
        del form.fields["play_due"]

    def act() -> None:
        wanted = Deadlines(**form.deadlines)
        scheduling.set_deadlines(by=viewer, battle=battle, deadlines=wanted, version=form.cleaned_data["version"])

    intro = f"Times are in {viewer.campaign.time_zone}. Leave one empty for no deadline."
    back = battle.get_absolute_url()
    return form_page(request, viewer, form, act, back=back, title="Deadlines", intro=intro, button="Save")


@get_or_post
def postpone(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    fight = fight_or_404(viewer, number)
    battle = fight.battle
    if answer := turned_away(request, obstacles.to_postpone(battle), battle):
        return answer
    return _postponement_page(
        request,
        viewer,
        postponements.of_battle(fight, ambient.now()),
        partial(scheduling.postpone_battle, by=viewer, battle=battle),
        version=battle.stamp,
        back=battle.get_absolute_url(),
        title="Postpone the battle",
    )


@get_or_post
def postpone_round(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    back = path_to("desk", slug)
    latest = latest_round(viewer.campaign)
    if answer := turned_away(request, obstacles.to_postpone_round(viewer.campaign, latest), back):
        return answer
    return _postponement_page(
        request,
        viewer,
        postponements.of_round(viewer.campaign, latest, ambient.now()),
        partial(scheduling.postpone_round, by=viewer),
        version=latest.version if latest else "none",
        back=back,
        title="Postpone the round",
    )


def _postponement_page(
    request: HttpRequest,
    viewer: Viewer,
    postponement: Postponement,
    action: Callable[..., None],
    *,
    version: str,
    back: str,
    title: str,
) -> HttpResponse:
    """Show the old and new dates, and postpone only to those that the page showed."""
    usual = postponement.usual_days
    form = PostponeForm(posted(request), initial={"version": version, "days": usual})
    days = form.cleaned_data["days"] if form.is_valid() else usual
    shown = postponement.version(days)
    if form.is_valid():
        with refusals_shown_on(form):
            refuse_if(postponement.problem(days))
            if request.POST.get("do") != "show":
                # The action itself refuses a stale version, with a better message.
                is_current = form.cleaned_data["version"] == version
                if is_current and request.POST.get("shown") != shown:
                    raise refusal("unseen", "Nothing has been postponed yet. Check these dates, then press Postpone.")
                action(**form.cleaned_data)
                messages.success(request, f"Postponed by {counted(days, 'day')}.")
                return redirect(back)
    moves = [] if form.has_error("days") else postponement.moves(days)
    context = {"form": form, "moves": moves, "shown": shown, "of_round": postponement.round is not None}
    return page(request, viewer, "deadlines/postpone.html", tab="desk", title=title, back=back, **context)


@require_POST
def apply_deadline(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    battle = battle_or_404(viewer, number)
    form = VersionForm(request.POST)
    with refusals_flashed(request):
        version = form.cleaned_data["version"] if form.is_valid() else ""
        if expiry.apply_deadline(by=viewer, battle=battle, version=version):
            messages.success(request, f"Battle {number} goes on by its deadline.")
        else:
            messages.error(
                request,
                f"Nothing was sealed in battle {number}, as one of its warlords must finish another battle first. "
                "Try again after that, or postpone it.",
            )
    return redirect("desk", slug)
