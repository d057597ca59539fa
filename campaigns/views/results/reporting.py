"""Reporting, confirming and ruling on a result."""

from collections.abc import Mapping
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns.access import Viewer
from campaigns.actions.results import reporting as actions
from campaigns.actions.transaction import require_running
from campaigns.forms.base import errors_in_words
from campaigns.forms.results import (
    AssentForm,
    ReportForm,
    ResultForm,
    ResultRulingForm,
    blank_fields,
    report_fields,
    spring_fields,
)
from campaigns.models import Participant, Result
from campaigns.models.battles import Status
from campaigns.queries.battles.fights import Fight, latest_report_of, results
from campaigns.queries.results.field_names import NO_ONE
from campaigns.queries.results.report_summary import check_tally, tally_version
from campaigns.queries.results.result_form import (
    by_side,
    participant_fields,
    plain_springs,
    rival_to,
    send_button,
    winner_choices,
)
from campaigns.queries.results.scoring import ScoredReport, dispute_context
from campaigns.queries.table_mode.ambushes import SeenAmbush, ambushes_seen
from campaigns.queries.table_mode.board import Tallied, tallied
from campaigns.rules.refusal import Refusal
from campaigns.rules.results import bounds
from campaigns.rules.results.report import Fate
from campaigns.rules.table_mode.tally import completed_from
from campaigns.views.loaders import battle_or_404, fight_or_404, member_or_404, organizer_or_404, viewer_or_404
from campaigns.views.responses import get_or_post, page, refusals_flashed, wants_parts

# No report has this revision, so an action that is given it refuses the page as out of date.
_UNKNOWN_REVISION = -1


@get_or_post
def report(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = viewer_or_404(request, slug)
    fight = fight_or_404(viewer, number)
    own = fight.speaks_for(viewer)
    if not (own or viewer.is_organizer):
        messages.error(request, "Only its players can report a battle.")
        return redirect(fight.battle)
    return _enter_result(request, viewer, fight, own)


@get_or_post
def rule(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    return _enter_result(request, viewer, fight_or_404(viewer, number), None)


def _enter_result(request: HttpRequest, viewer: Viewer, fight: Fight, own: Participant | None) -> HttpResponse:
    """Show or take the report of the participant `own`. With no participant, it is an organizer's ruling."""
    is_sending = request.POST.get("do") in ("send", "confirm")
    if not is_sending and fight.battle.status == Status.CONFIRMED:
        messages.info(request, "The result of this battle has been confirmed.")
        return redirect(fight.battle)
    if not is_sending and not _is_open(request, fight):
        return redirect(fight.battle)
    ambushes = ambushes_seen(viewer, fight)
    if request.method != "POST":
        return _open_form(request, viewer, fight, own, ambushes)
    form = _report_form(viewer, fight, own, ambushes, request.POST.dict())
    if is_sending and (_send(request, viewer, form) or not _is_open(request, fight)):
        return redirect(fight.battle)
    guidance = _guidance(form, own, results(fight), tallied(fight, viewer))
    return result_page(request, viewer, form, ambushes, **guidance)


def _open_form(
    request: HttpRequest, viewer: Viewer, fight: Fight, own: Participant | None, ambushes: list[SeenAmbush]
) -> HttpResponse:
    revisions = results(fight)
    tally = tallied(fight, viewer)
    is_from_tally = tally is not None and _starts_from_tally(request, revisions)
    if own and tally and tally.questions and is_from_tally:
        return redirect("table_end", viewer.campaign.slug, fight.battle.number)
    shown = {"revision": str(len(revisions)), "tally": tally_version(tally)}
    fields = _first_fields(request, viewer, fight, own, revisions, tally) | shown
    form = _report_form(viewer, fight, own, ambushes, fields)
    guidance = _guidance(form, own, revisions, tally)
    return result_page(request, viewer, form, ambushes, is_from_tally=is_from_tally, **guidance)


def _report_form(
    viewer: Viewer, fight: Fight, own: Participant | None, ambushes: list[SeenAmbush], fields: Mapping[str, str]
) -> ReportForm:
    commanded = {participant.index for participant in fight.commanded(viewer)}
    springable = [ambush for ambush in ambushes if ambush.owner in commanded and not ambush.sprung_at]
    if own:
        return ReportForm(fields, fight, springable, reporter=own.index)
    return ResultRulingForm(fields, fight, springable)


def _is_open(request: HttpRequest, fight: Fight) -> bool:
    """Whether a result can be entered. If not, the next page says why."""
    with refusals_flashed(request):
        require_running(fight.battle.campaign)
        actions.require_at_table(fight)
        return True
    return False


def _starts_from_tally(request: HttpRequest, revisions: list[Result]) -> bool:
    """It does if the address asks for that, or if it asks for nothing and no one has reported yet."""
    if "from" in request.GET:
        return request.GET["from"] == "tally"
    return not revisions


def _first_fields(
    request: HttpRequest,
    viewer: Viewer,
    fight: Fight,
    own: Participant | None,
    revisions: list[Result],
    tally: Tallied | None,
) -> dict[str, str]:
    """The fields that the form opens with: those of the tally or of an earlier version, if there is one."""
    version = _starting_version(request, fight, own, revisions)
    if tally and _starts_from_tally(request, revisions):
        start = completed_from(tally.report, version.report) if version else tally.report
    elif version:
        start = version.report
    else:
        return blank_fields(fight)
    fields = report_fields(start) | spring_fields(plain_springs(viewer, fight, start))
    if version:
        return fields
    # A tally does not know who won, nor whether a captor was left out on purpose.
    return {name: value for name, value in fields.items() if name != "winner" and value != NO_ONE}


def _starting_version(
    request: HttpRequest, fight: Fight, own: Participant | None, revisions: list[Result]
) -> Result | None:
    """The revision that `?from=` names, or else the version of his own side, or else the latest."""
    for revision in revisions:
        if request.GET.get("from") == str(revision.revision):
            return revision
    if own and (own_version := latest_report_of(fight, revisions, own.side)):
        return own_version
    return revisions[-1] if revisions else None


def amendment_fields(request: HttpRequest, fight: Fight) -> Mapping[str, str]:
    """What was posted or, to begin with, the report that is to be amended."""
    if request.method == "POST":
        return request.POST.dict()
    version = _starting_version(request, fight, None, results(fight))
    fields = report_fields(version.report) if version else blank_fields(fight)
    return fields | {"version": fight.battle.stamp}


def _send(request: HttpRequest, viewer: Viewer, form: ReportForm) -> bool:
    """Send the report or the ruling, and return whether it was accepted."""
    if not form.is_valid():
        return False
    shown = {name: form.cleaned_data[name] for name in ("revision", "tally")}
    arguments = {"by": viewer, "battle": form.fight.battle, "report": form.report, "springs": form.springs, **shown}
    try:
        if isinstance(form, ResultRulingForm):
            actions.rule_result(reason=form.cleaned_data["reason"], **arguments)
        elif actions.report_result(confirming=request.POST["do"] == "confirm", **arguments):
            messages.success(request, "Both sides report the same, so the result is confirmed.")
    except Refusal as refused:
        # The error tells him what has changed, so the form takes the newer versions and can be sent again.
        figures = refused.problems[0].figures
        form.data = {**form.data, **{name: figures[name] for name in shown if name in figures}}
        for problem in refused.problems:
            form.add_error(None, problem.message)
        return False
    return True


def _guidance(
    form: ReportForm, own: Participant | None, revisions: list[Result], tally: Tallied | None
) -> dict[str, Any]:
    """The context that compares the form with the other report and the tally, and says what sending it will do."""
    fight = form.fight
    entered = form.report if form.is_readable else None
    rival = rival_to(fight, own, revisions, entered)
    confirms = bool(rival and rival.is_confirmed_by_form)
    return {
        "title": "Report the result" if own else "Decide the result",
        "button": send_button(fight, own, entered, confirms=confirms),
        "confirms": confirms,
        "rival": rival,
        "check": check_tally(fight, entered, tally) if entered else None,
        "own": own,
        "battle": fight.battle,
        **dispute_context(fight, revisions),
    }


def result_page(
    request: HttpRequest, viewer: Viewer, form: ResultForm, ambushes: list[SeenAmbush], **context: Any
) -> HttpResponse:
    """The result form, with the honor that it would give. Empty fields are errors only after a button press."""
    fight = form.fight
    errors = errors_in_words(form) if request.POST.get("do") else []
    if form.is_readable:
        context["verdict"] = ScoredReport(fight, form.report)
        fielded = fight.fielded(form.claimable(ambushes))
        errors += [problem.message for problem in bounds.problems(fight.rules, fielded, form.report)]
    template = "results/live_form.html" if wants_parts(request) else "results/form.html"
    return page(
        request,
        viewer,
        template,
        tab="battles",
        form=form,
        winner_choices=winner_choices(fight, form.data),
        sides=by_side(fight, participant_fields(fight, ambushes, form.springable, form.data)),
        unfolded=_unfolded(viewer, form),
        fates=list(Fate),
        errors=list(dict.fromkeys(errors)),
        **context,
    )


def _unfolded(viewer: Viewer, form: ResultForm) -> list[int]:
    """The participants whose fields start open: the viewer's own, and any that lack an answer."""
    fight = form.fight
    own = fight.speaks_for(viewer)
    return [each.index for each in fight.participants if each == own or form.has_error_about(each.index)]


@require_POST
def confirm(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    """The buttons of the battle page's card: confirm the report, or leave a dispute to the organizer."""
    viewer = member_or_404(request, slug)
    battle = battle_or_404(viewer, number)
    form = AssentForm(request.POST)
    assent = form.cleaned_data if form.is_valid() else {"revision": _UNKNOWN_REVISION}
    with refusals_flashed(request):
        if request.POST.get("do") == "refer":
            actions.refer_dispute(by=viewer, battle=battle, revision=assent["revision"])
        else:
            actions.confirm_result(by=viewer, battle=battle, for_absent=request.POST.get("do") == "absent", **assent)
    return redirect(battle)
