"""The battle page and its poll."""

from collections.abc import Iterable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from campaigns.access import Viewer
from campaigns.actions.battles import setup
from campaigns.forms.battles.setup import SeatNumberForm
from campaigns.models import Battle, Participant, Seat
from campaigns.models.battles import Status
from campaigns.models.prepared import prepared
from campaigns.paths import path_to
from campaigns.queries.battles import page as battle_page
from campaigns.queries.battles import story
from campaigns.queries.battles.challenge_card import challenge_card
from campaigns.queries.battles.fights import Fight, results
from campaigns.queries.history.chronicle import last_word
from campaigns.queries.results.recorded_games import lineup_code, obstacle_to_recording
from campaigns.queries.results.report_card import report_card
from campaigns.queries.results.report_summary import report_summary
from campaigns.queries.results.scoring import ScoredReport, dispute_context
from campaigns.rules.refusal import refusal
from campaigns.views.loaders import (
    battle_or_404,
    fight_or_404,
    is_passing,
    member_or_404,
    organizer_or_404,
    participant_or_404,
    seat_or_404,
    viewer_or_404,
)
from campaigns.views.responses import page, refusals_flashed


@require_safe
def battle(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = viewer_or_404(request, slug)
    fight = fight_or_404(viewer, number)
    if fight.battle.status == Status.ORDERS and _is_between_turns(request, viewer, fight):
        return redirect("pass_phone", slug, number)
    return battle_response(request, viewer, fight)


def _is_between_turns(request: HttpRequest, viewer: Viewer, fight: Fight) -> bool:
    """On a shared phone, the host has sealed and the guest has not yet taken it."""
    if viewer.is_lent:
        return not fight.commanded(viewer)
    own = fight.speaks_for(viewer)
    return bool(own and own.is_sealed and is_passing(request, fight))


def battle_response(request: HttpRequest, viewer: Viewer, fight: Fight, **context: Any) -> HttpResponse:
    """The battle page. `context` adds the errors and the typed text of a levy that was refused."""
    own = fight.speaks_for(viewer)
    panels = battle_page.orders_panels(viewer, fight)
    # A poll reloads the page, which would lose real dice or cards as he types them.
    is_typing_levy = fight.rules.levy.typed_in and any(not panel.envelope for panel in panels)
    return page(
        request,
        viewer,
        "battles/battle.html",
        tab="battles",
        preview_title=fight.battle.name or fight.title,
        fight=fight,
        battle=fight.battle,
        rules=fight.rules,
        rules_version=battle_page.known_rules_version(fight, panels),
        own=own,
        share_text=story.in_brief(fight),
        is_told=fight.battle.status == Status.CONFIRMED,
        challenge=challenge_card(viewer, fight) if fight.battle.status == Status.CHALLENGE else None,
        banners=battle_page.banners(fight),
        panels=panels,
        # The banners of several allies would push his next step off a phone's screen.
        orders_come_first=not fight.is_duel and any(not panel.participant.is_sealed for panel in panels),
        unattended=battle_page.unattended(viewer, fight),
        is_passing=is_passing(request, fight),
        sides=lambda: battle_page.revealed_sides(viewer, fight),
        record_url=_record_url(viewer, fight),
        last_word=lambda: last_word(fight.battle),
        polls=not fight.battle.is_settled and not is_typing_levy,
        **_result_context(viewer, fight, own),
        **context,
    )


def _record_url(viewer: Viewer, fight: Fight) -> str:
    """Where to record this battle as played without the site, if he can."""
    battle = fight.battle
    if battle.status != Status.ORDERS or viewer.is_lent or obstacle_to_recording(viewer, fight, is_arranged=True):
        return ""
    path = path_to("record_game", viewer.campaign.slug, lineup_code(fight.warlords_by_side))
    return f"{path}?battle={battle.number}"


def _result_context(viewer: Viewer, fight: Fight, own: Participant | None) -> dict[str, Any]:
    """What the templates of `results/` take: the `current` verdict, the `earlier` ones, and any dispute."""
    revisions = results(fight)
    earlier = [ScoredReport(fight, revision.report, revision) for revision in revisions]
    current = None
    card = None
    if revisions and revisions[-1].current:
        current = earlier.pop()
        if fight.battle.is_at_table:
            card = report_card(viewer, fight, revisions[-1])
    may_answer = viewer.campaign.is_running and (own or viewer.is_organizer)
    return {
        "current": current,
        "tale": lambda: story.tale(fight, revisions[-1].report),
        "earlier": earlier,
        "card": card,
        "summary": report_summary(viewer, fight, revisions) if may_answer else None,
        **dispute_context(fight, revisions),
    }


@require_safe
def poll(request: HttpRequest, stamp: str) -> HttpResponse:
    """Has a battle changed? Knowing its random stamp is the permission, so this reads no session."""
    return HttpResponse(status=204) if _stamped(stamp) else HttpResponseClientRefresh()


@require_POST
def answer_challenge(request: HttpRequest, slug: str, number: int, accept: bool) -> HttpResponse:
    viewer = member_or_404(request, slug)
    challenge = battle_or_404(viewer, number)
    seat = _seat_named(request, viewer)
    with refusals_flashed(request):
        setup.answer_challenge(by=viewer, battle=challenge, accept=accept, seat=seat)
    return redirect(challenge)


@require_POST
def act_for(request: HttpRequest, slug: str, number: int, index: int) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    fight = fight_or_404(viewer, number)
    seat = _seat_named(request, viewer)
    with refusals_flashed(request):
        participant = participant_or_404(fight, index)
        if seat and seat != participant.seat:
            raise refusal("stale", "This battle has changed since you opened the page, so nothing was done.")
        setup.act_for(by=viewer, participant=participant)
    return redirect(fight.battle)


def _seat_named(request: HttpRequest, viewer: Viewer) -> Seat | None:
    """The seat that an organizer's button was drawn for."""
    form = SeatNumberForm(request.POST)
    return seat_or_404(viewer, form.cleaned_data["seat"]) if form.is_valid() else None


@prepared
def _stamped(stamp: str) -> Iterable[int]:
    return Battle.objects.filter(stamp=stamp).values_list("pk", flat=True)
