"""The battle page, the list of battles, and the poll."""

from collections.abc import Iterable
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from campaigns.access import Viewer
from campaigns.actions.battles import setup
from campaigns.models import Battle, Bye, Warlord
from campaigns.models.battles import Status
from campaigns.models.prepared import prepared
from campaigns.queries.battles import page as battle_page
from campaigns.queries.battles.fights import Fight, results, round_fights
from campaigns.queries.history.chronicle import last_word
from campaigns.queries.results.report_card import report_card
from campaigns.queries.results.report_summary import report_summary
from campaigns.queries.results.verdicts import dispute, verdict
from campaigns.views.loaders import (
    PASSING,
    fight_or_404,
    member_or_404,
    organizer_or_404,
    participant_or_404,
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
    return bool(own and own.is_sealed and request.session.get(PASSING) == fight.battle.pk)


def battle_response(request: HttpRequest, viewer: Viewer, fight: Fight, **context: Any) -> HttpResponse:
    revisions, commands = results(fight), battle_page.commands(viewer, fight)
    verdicts = [verdict(fight, revision.report, revision) for revision in revisions]
    current = verdicts[-1] if revisions and revisions[-1].current else None
    own = fight.speaks_for(viewer)
    may_answer = viewer.campaign.is_running and (own or viewer.is_organizer)
    return page(
        request,
        viewer,
        "battles/battle.html",
        tab="battles",
        preview_title=fight.title,
        fight=fight,
        last_word=lambda: last_word(fight.battle),
        battle=fight.battle,
        rules=fight.rules,
        rules_version=battle_page.known_rules_version(fight, commands),
        here=f"/c/{viewer.campaign.slug}/b/{fight.battle.number}/",
        own=own,
        card=report_card(viewer, fight, revisions[-1]) if current and fight.battle.is_at_table else None,
        summary=report_summary(viewer, fight, revisions) if may_answer else None,
        passing=request.session.get(PASSING) == fight.battle.pk,
        banners=battle_page.banners(fight),
        commands=commands,
        typing=fight.rules.levy.typed_in and any(not command.envelope for command in commands),
        unattended=[
            participant
            for participant in fight.participants
            if participant.seat.is_unclaimed and not fight.role(viewer, participant)
        ],
        hosts=battle_page.hosts(viewer, fight),
        current=current,
        earlier=verdicts[:-1] if current else verdicts,
        **dispute(fight, revisions) | context,
    )


@require_safe
def poll(request: HttpRequest, stamp: str) -> HttpResponse:
    """Has a battle changed? Knowing its random stamp is the permission, so this reads no session."""
    return HttpResponse(status=204) if _stamped(stamp) else HttpResponseClientRefresh()


@require_safe
def battle_list(request: HttpRequest, slug: str, number: int | None = None) -> HttpResponse:
    viewer = viewer_or_404(request, slug)
    campaign = viewer.campaign
    if number is not None and not 1 <= number <= campaign.round_number:
        raise Http404
    shown = number or campaign.round_number
    byes = Bye.objects.filter(round__campaign=campaign.pk, round__number=shown).values("seat")
    return page(
        request,
        viewer,
        "battles/list.html",
        tab="battles",
        shown=shown,
        preview_title=f"{campaign.name}, round {shown}",
        numbers=range(1, campaign.round_number + 1),
        fights=lambda: round_fights(campaign, shown),
        byes=Warlord.objects.filter(seat__in=byes, heads_line=True).order_by("number"),
    )


@require_POST
def answer_challenge(request: HttpRequest, slug: str, number: int, accept: bool) -> HttpResponse:
    viewer = member_or_404(request, slug)
    fight = fight_or_404(viewer, number)
    with refusals_flashed(request):
        setup.answer_challenge(by=viewer, battle=fight.battle, accept=accept)
    return redirect(fight.battle)


@require_POST
def act_for(request: HttpRequest, slug: str, number: int, index: int) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    participant = participant_or_404(fight_or_404(viewer, number), index)
    with refusals_flashed(request):
        setup.act_for(by=viewer, participant=participant)
    return redirect(participant.battle)


@prepared
def _stamped(stamp: str) -> Iterable[int]:
    return Battle.objects.filter(stamp=stamp).values_list("pk", flat=True)
