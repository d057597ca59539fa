"""Recording a game that was played without the site."""

import re
from collections.abc import Mapping

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from campaigns.access import Viewer
from campaigns.actions.battles.lineup import require_sound
from campaigns.actions.results import recording
from campaigns.forms.battles.setup import WhoPlayedForm
from campaigns.forms.results import RecordForm, RedateForm, blank_fields
from campaigns.models import Battle
from campaigns.paths import path_to
from campaigns.queries import obstacles
from campaigns.queries.battles.fights import Fight
from campaigns.queries.results import recorded_games
from campaigns.queries.results.recorded_games import Sides
from campaigns.queries.rounds.pairings import latest_round
from campaigns.queries.standings import heads
from campaigns.views.loaders import battle_or_404, member_or_404, organizer_or_404
from campaigns.views.obstacles import turned_away
from campaigns.views.responses import form_page, get_or_post, page, posted, refusals_flashed, refusals_shown_on
from campaigns.views.results.reporting import result_page

_TITLE = "Record a game"
_NUMBER = "[0-9]{1,7}"
_SIDE = f"{_NUMBER}(?:-{_NUMBER}){{0,3}}"


@require_safe
def choose_players(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = member_or_404(request, slug)
    campaign = viewer.campaign
    if answer := turned_away(request, obstacles.to_play(campaign), campaign):
        return answer
    warlords = [warlord for warlord in heads(campaign) if not warlord.seat.has_left]
    player = None if viewer.is_organizer else viewer.member()
    if player and all(warlord.seat != player for warlord in warlords):
        messages.error(request, "You have no warlord in play, so there is no game of yours to record.")
        return redirect(campaign)
    form = WhoPlayedForm(request.GET if "second" in request.GET else None, warlords, player)
    if form.is_valid():
        with refusals_shown_on(form):
            require_sound(*form.sides)
            return redirect("record_game", slug, recorded_games.lineup_code(form.sides))
    return page(request, viewer, "results/who_played.html", tab="battles", title=_TITLE, form=form)


@get_or_post
def record(request: HttpRequest, slug: str, lineup: str) -> HttpResponse:
    viewer = member_or_404(request, slug)
    campaign = viewer.campaign
    sides = _sides_or_404(viewer, lineup)
    draft = recorded_games.draft_game(campaign, sides)
    between = recorded_games.unsettled_between(campaign, sides)
    arranged = recorded_games.awaiting_orders(between)
    if not (viewer.is_organizer or any(fight.speaks_for(viewer) for fight in (draft, *between))):
        raise PermissionDenied("Only its players, or an organizer, can record a game.")
    # Once he has typed, a refusal is shown on the form, so that nothing is lost.
    if request.method != "POST" and (answer := _turned_away(request, viewer, draft, between)):
        return answer
    fields = request.POST.dict() if request.method == "POST" else _first_fields(request, draft, arranged)
    form = _record_form(fields, draft, between)
    if request.POST.get("do") == "send" and (battle := _send(viewer, form)):
        return redirect(battle)
    return result_page(
        request,
        viewer,
        form,
        [],
        title=_TITLE,
        button="Record the game" if viewer.is_organizer else "Send it to be confirmed",
        arranged=arranged,
        may_be_another=not recorded_games.obstacle_to_recording(viewer, draft, is_arranged=False),
        is_own_ruling=viewer.is_organizer and draft.speaks_for(viewer) and not any(f.has_steward for f in arranged),
        today=draft.battle.played_on,
        back=path_to("battles", slug),
    )


def _record_form(fields: Mapping[str, str], draft: Fight, between: list[Fight]) -> RecordForm:
    if arranged := _battle_to_settle(fields.get("settles", ""), draft, between):
        return RecordForm(fields, draft, arranged, offered=None)
    round_ = latest_round(draft.battle.campaign)
    return RecordForm(fields, draft, arranged=None, offered=round_.played_scenario if round_ else None)


def _battle_to_settle(typed: str, draft: Fight, between: list[Fight]) -> Fight | None:
    """A game that no one arranged settles battle 0."""
    number = int(typed) if re.fullmatch(_NUMBER, typed) else 0
    if not number:
        return None
    unsettled = next((fight for fight in between if fight.battle.number == number), None)
    return unsettled or recorded_games.battle_between(draft, number)


def _sides_or_404(viewer: Viewer, lineup: str) -> Sides:
    if not re.fullmatch(f"{_SIDE}v{_SIDE}", lineup):
        raise Http404
    numbers = [[int(number) for number in side.split("-")] for side in lineup.split("v")]
    sides = recorded_games.sides_numbered(viewer.campaign, numbers)
    if not sides or len({warlord.seat_id for side in sides for warlord in side}) < sum(map(len, sides)):
        raise Http404
    return sides


def _turned_away(request: HttpRequest, viewer: Viewer, draft: Fight, between: list[Fight]) -> HttpResponse | None:
    if waiting := recorded_games.awaiting_result(between):
        messages.info(request, waiting.message)
        return redirect("battle", viewer.campaign.slug, waiting.figures["battle"])
    arranged = recorded_games.awaiting_orders(between)
    obstacle = recorded_games.obstacle_to_recording(viewer, (arranged or [draft])[0], is_arranged=bool(arranged))
    return turned_away(request, obstacle, viewer.campaign)


def _first_fields(request: HttpRequest, draft: Fight, arranged: list[Fight]) -> Mapping[str, str]:
    """It starts as the arranged battle that `?battle=` names, or else as the oldest."""
    numbers = [str(fight.battle.number) for fight in arranged]
    named = [number for number in numbers if number == request.GET.get("battle")]
    return blank_fields(draft) | {"played_on": str(draft.battle.played_on), "settles": [*named, *numbers, "0"][0]}


def _send(viewer: Viewer, form: RecordForm) -> Battle | None:
    if form.is_valid():
        with refusals_shown_on(form):
            return recording.record_game(
                by=viewer,
                sides=form.fight.warlords_by_side,
                report=form.report,
                played_on=form.cleaned_data["played_on"],
                settles=form.cleaned_data["settles"],
                scenario=form.fight.battle.played_scenario,
                attacker=form.fight.battle.attacker,
            )
    return None


@get_or_post
def redate(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    battle = battle_or_404(viewer, number)
    if answer := turned_away(request, obstacles.to_redate(battle), battle):
        return answer
    form = RedateForm(posted(request), initial={"played_on": battle.played_on, "version": str(battle.played_on)})
    return form_page(
        request,
        viewer,
        form,
        lambda: recording.redate_game(by=viewer, battle=battle, **form.cleaned_data),
        back=battle.get_absolute_url(),
        tab="desk",
        title=f"Correct the date of battle {battle.number}",
        intro="Its honor, its land and its round stay as they are.",
        button="Save the date",
    )


@require_POST
def strike(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = member_or_404(request, slug)
    battle = battle_or_404(viewer, number)
    with refusals_flashed(request):
        again = recording.strike_record(by=viewer, battle=battle)
        if again != battle:
            messages.info(request, "The game is removed, and the battle is back on. Dice already rolled are kept.")
        return redirect(again)
    return redirect(battle)
