"""The list of scenarios, and writing one's own."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from campaigns.access import Viewer
from campaigns.actions.scenarios import library as actions
from campaigns.forms.base import VersionForm
from campaigns.forms.scenarios import EditScenarioForm, ScenarioForm
from campaigns.paths import path_to
from campaigns.queries import obstacles
from campaigns.queries.scenarios.library import library_of, obstacle_to_adding
from campaigns.rules.scenarios import Scenario
from campaigns.views.loaders import organizer_or_404, viewer_or_404
from campaigns.views.obstacles import turned_away
from campaigns.views.responses import form_page, get_or_post, posted, public_page


@require_safe
def scenario_list(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = viewer_or_404(request, slug)
    library = library_of(viewer.campaign)
    may_edit = viewer.is_organizer and viewer.campaign.is_running
    may_add = may_edit and not obstacle_to_adding(library)
    return public_page(
        request, viewer, "scenarios/list.html", "Scenarios", library=library, may_edit=may_edit, may_add=may_add
    )


@get_or_post
def write(request: HttpRequest, slug: str) -> HttpResponse:
    """`?copy=KEY` starts from one on the list."""
    viewer = organizer_or_404(request, slug)
    library = library_of(viewer.campaign)
    back = path_to("scenarios", slug)
    if answer := turned_away(request, obstacles.to_play(viewer.campaign) or obstacle_to_adding(library), back):
        return answer
    copied = next((listed.scenario for listed in library if listed.key == request.GET.get("copy")), None)
    form = ScenarioForm(posted(request), copied)
    if copied:
        form.initial["name"] = f"{copied.name[:60]} (our version)"

    def save() -> HttpResponse:
        return redirect(f"{back}#own-{actions.write_scenario(by=viewer, scenario=form.scenario)}")

    return form_page(
        request, viewer, form, save, back=back, template="scenarios/write.html", title="Write a scenario", button="Save"
    )


@get_or_post
def edit(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    if _was_deleted_meanwhile(request, viewer, number):
        messages.info(request, "Someone deleted this scenario while you were editing it, so yours is a new one.")
        return write(request, slug)
    present = _own_or_404(viewer, number)
    back = f"{path_to('scenarios', slug)}#own-{number}"
    if answer := turned_away(request, obstacles.to_play(viewer.campaign), back):
        return answer
    form = EditScenarioForm(posted(request), present)
    return form_page(
        request,
        viewer,
        form,
        lambda: actions.edit_scenario(
            by=viewer, number=number, scenario=form.scenario, version=form.cleaned_data["version"]
        ),
        back=back,
        template="scenarios/write.html",
        title="Edit a scenario",
        intro="Rounds and battles that already have it keep it as it was.",
        button="Save",
    )


@get_or_post
def delete(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    back = path_to("scenarios", slug)
    if _was_deleted_meanwhile(request, viewer, number):
        return redirect(back)
    present = _own_or_404(viewer, number)
    if answer := turned_away(request, obstacles.to_play(viewer.campaign), back):
        return answer
    form = VersionForm(posted(request), initial={"version": present.version})
    return form_page(
        request,
        viewer,
        form,
        lambda: actions.delete_scenario(by=viewer, number=number, **form.cleaned_data),
        back=back,
        title=f"Delete “{present.name}”",
        intro="It is taken off the list. Rounds and battles that already have it keep it.",
        button="Delete it",
    )


def _was_deleted_meanwhile(request: HttpRequest, viewer: Viewer, number: int) -> bool:
    return request.method == "POST" and not viewer.campaign.scenarios.filter(number=number).exists()


def _own_or_404(viewer: Viewer, number: int) -> Scenario:
    for listed in library_of(viewer.campaign):
        if listed.number == number:
            return listed.scenario
    raise Http404
