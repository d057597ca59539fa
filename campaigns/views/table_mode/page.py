"""Table mode: the page, what its script asks for, and the way on to the result form."""

from collections.abc import Sequence

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from campaigns.access import Viewer
from campaigns.actions.table_mode.taps import answer, press
from campaigns.forms.table_mode import PressForm
from campaigns.paths import path_to
from campaigns.queries import obstacles
from campaigns.queries.battles.fights import Fight
from campaigns.queries.table_mode.board import board_for, is_unchanged, tallied
from campaigns.rules.refusal import Refusal
from campaigns.views.loaders import fight_or_404, viewer_or_404
from campaigns.views.responses import get_or_post, page
from campaigns.views.table_mode.board import FIRST_TURN, board_context, board_update

MOST_AT_ONCE = 50


def apply_presses(viewer: Viewer, fight: Fight, forms: Sequence[PressForm]) -> list[str]:
    """Apply the presses that are valid, and return the messages for those that were refused."""
    problems = [problem for form in forms for problem in form.problems]
    presses = [form.keyed for form in forms if form.is_valid()]
    try:
        return problems + press(by=viewer, battle=fight.battle, presses=presses)
    except Refusal as refused:
        return [str(refused)]


@get_or_post
def table(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = viewer_or_404(request, slug)
    fight = fight_or_404(viewer, number)
    if problem := obstacles.to_use_armies(fight.battle):
        messages.info(request, problem.message)
        return redirect(fight.battle)
    if not fight.battle.is_revealed:
        messages.info(request, "Table mode opens when everyone has sealed their orders.")
        return redirect(fight.battle)
    is_warned = _needs_warning(request, viewer, fight)
    refused = []
    if request.method == "POST" and not is_warned:
        refused = apply_presses(viewer, fight, [PressForm(request.POST)])
        if not refused:
            return redirect(request.path)
    return page(
        request,
        viewer,
        "table_mode/page.html",
        title=f"At the table: {fight.title}",
        tab="battles",
        refused=refused,
        typed=request.POST,
        is_warned=is_warned,
        **board_context(board_for(viewer, fight)),
    )


def _needs_warning(request: HttpRequest, viewer: Viewer, fight: Fight) -> bool:
    """He is ending turn 1 while an ambush has no place, and has not yet said to do so anyway."""
    if request.POST.get("do") != FIRST_TURN or "warn" not in request.POST:
        return False
    board = board_for(viewer, fight)
    return board.may_tap and bool(board.unplaced)


@get_or_post
@ensure_csrf_cookie
def sync(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    """Apply a phone's queue of presses, and answer with the table as it then stands.

    Each `press` is the URL-encoded fields of a `PressForm`. With `flash`, refusals are also shown on the next page.
    """
    viewer = viewer_or_404(request, slug)
    fight = fight_or_404(viewer, number)
    queue = request.POST.getlist("press")
    if not fight.battle.is_revealed:
        return JsonResponse({"refused": ["This battle has not been revealed."]}, status=409)
    if problem := obstacles.to_use_armies(fight.battle):
        return JsonResponse({"refused": [problem.message]}, status=409)
    if len(queue) > MOST_AT_ONCE:
        return JsonResponse({"refused": [f"Send at most {MOST_AT_ONCE} presses at once."]}, status=400)
    refused = []
    if queue:
        refused = apply_presses(viewer, fight, [PressForm(QueryDict(fields)) for fields in queue])
        fight = fight_or_404(viewer, number)
    if refused and "flash" in request.POST:
        messages.error(request, " ".join(refused))
    return JsonResponse(board_update(request, board_for(viewer, fight)) | {"refused": refused})


@require_safe
def poll(request: HttpRequest, stamp: str, taps: int) -> HttpResponse:
    """Say whether the table has changed. It needs no session, as only those who may see a battle know its stamp."""
    return HttpResponse(status=204 if is_unchanged(stamp, taps) else 200)


@get_or_post
def end(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    """Lead to the result form, first asking whatever the tally leaves open."""
    viewer = viewer_or_404(request, slug)
    fight = fight_or_404(viewer, number)
    to_report = redirect(path_to("report", slug, number) + "?from=tally")
    if not (fight.battle.is_at_table and fight.battle.has_armies and fight.commanded(viewer)):
        return to_report
    refused = _store_answers(request, viewer, fight) if request.method == "POST" else ""
    tally = tallied(fight)
    if not (tally and tally.questions):
        if refused:
            messages.info(request, "Those questions had already been answered. Check the figures that were given.")
        return to_report
    return page(
        request,
        viewer,
        "table_mode/questions.html",
        title="Before the report",
        tab="battles",
        battle=fight.battle,
        questions=[(question, request.POST.get(question.name)) for question in tally.questions],
        version=tally.version,
        refused=refused,
    )


def _store_answers(request: HttpRequest, viewer: Viewer, fight: Fight) -> str:
    """Store the posted answers. Return the message if they were refused, and otherwise nothing."""
    try:
        answer(by=viewer, battle=fight.battle, answers=request.POST.dict(), version=request.POST.get("version", ""))
    except Refusal as refused:
        return str(refused)
    return ""
