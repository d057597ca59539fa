"""Table mode: the page, what its script asks for, and the way on to the result form."""

from collections.abc import Sequence

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from campaigns.access import Viewer
from campaigns.actions.table_mode.taps import answer, press
from campaigns.forms.table_mode import PressForm
from campaigns.queries.battles.fights import Fight
from campaigns.queries.table_mode.board import is_unchanged, table_seen, tallied
from campaigns.rules.refusal import Refusal
from campaigns.views.loaders import fight_or_404, viewer_or_404
from campaigns.views.responses import get_or_post, page
from campaigns.views.table_mode.board import FIRST_TURN, board, update

MOST_AT_ONCE = 50


def pressed(viewer: Viewer, fight: Fight, forms: Sequence[PressForm]) -> list[str]:
    """Apply the presses that are sound. Returns what was wrong with the others."""
    wrong = [complaint for form in forms for complaint in form.complaints]
    try:
        return wrong + press(by=viewer, battle=fight.battle, presses=[form.keyed for form in forms if form.is_valid()])
    except Refusal as refused:
        return [str(refused)]


@get_or_post
def table(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = viewer_or_404(request, slug)
    fight, refused = fight_or_404(viewer, number), []
    if not fight.battle.is_revealed:
        messages.info(request, "Table mode opens when both sides’ orders are revealed.")
        return redirect(fight.battle)
    is_warned = _needs_warning(request, viewer, fight)
    if request.method == "POST" and not is_warned:
        refused = pressed(viewer, fight, [PressForm(request.POST)])
        if not refused:
            return redirect(request.path)
    context = board(table_seen(viewer, fight)) | {"refused": refused, "typed": request.POST, "is_warned": is_warned}
    return page(request, viewer, "table_mode/page.html", title=f"At the table: {fight.title}", tab="battles", **context)


def _needs_warning(request: HttpRequest, viewer: Viewer, fight: Fight) -> bool:
    """He is ending turn 1 while an ambush has no place, and has not yet said to do so anyway."""
    if request.POST.get("do") != FIRST_TURN or "warn" not in request.POST:
        return False
    seen = table_seen(viewer, fight)
    return seen.may_tap and bool(seen.unplaced)


@get_or_post
@ensure_csrf_cookie
def sync(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    """Take a phone's queue, each `press` a form's worth of fields, and answer with the table as it then stands.

    A page that will load itself again asks with `flash` that what was refused be said there.
    """
    viewer = viewer_or_404(request, slug)
    fight, queue, refused = fight_or_404(viewer, number), request.POST.getlist("press"), []
    if not fight.battle.is_revealed:
        return JsonResponse({"refused": ["This battle has not been revealed."]}, status=409)
    if len(queue) > MOST_AT_ONCE:
        return JsonResponse({"refused": [f"Send at most {MOST_AT_ONCE} presses at once."]}, status=400)
    if queue:
        refused = pressed(viewer, fight, [PressForm(QueryDict(fields)) for fields in queue])
        fight = fight_or_404(viewer, number)
    if refused and "flash" in request.POST:
        messages.error(request, " ".join(refused))
    return JsonResponse(update(request, table_seen(viewer, fight)) | {"refused": refused})


@require_safe
def poll(request: HttpRequest, stamp: str, taps: int) -> HttpResponse:
    """One query and no session. Only those who may see a battle know its stamp."""
    return HttpResponse(status=204 if is_unchanged(stamp, taps) else 200)


@get_or_post
def end(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    """Lead to the result form, first asking whatever the tally leaves open."""
    viewer = viewer_or_404(request, slug)
    fight = fight_or_404(viewer, number)
    onward = redirect(f"{reverse('report', args=[slug, number])}?from=tally")
    if not (fight.battle.is_at_table and fight.commanded(viewer)):
        return onward
    refused = _answered(request, viewer, fight) if request.method == "POST" else ""
    found = tallied(fight)
    if not (found and found.questions):
        if refused:
            messages.info(request, "Those questions had already been answered. Check the figures that were given.")
        return onward
    questions = [(question, request.POST.get(question.name)) for question in found.questions]
    context = {"battle": fight.battle, "questions": questions, "version": found.version, "refused": refused}
    return page(request, viewer, "table_mode/questions.html", title="Before the report", tab="battles", **context)


def _answered(request: HttpRequest, viewer: Viewer, fight: Fight) -> str:
    """Store the posted answers. Returns why not, if they were refused."""
    try:
        answer(by=viewer, battle=fight.battle, answers=request.POST.dict(), version=request.POST.get("version", ""))
    except Refusal as refused:
        return str(refused)
    return ""
