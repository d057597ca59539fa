"""Ending, reopening, archiving and deleting a campaign."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns.actions.campaign import ending
from campaigns.actions.seasons.deleting import delete_season
from campaigns.forms.campaign.settings import DeleteForm, EndForm
from campaigns.paths import path_to
from campaigns.queries import obstacles
from campaigns.queries.seasons import series
from campaigns.views.loaders import organizer_or_404
from campaigns.views.obstacles import turned_away
from campaigns.views.responses import form_page, get_or_post, posted, refusals_flashed


@get_or_post
def end(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    form = EndForm(posted(request))
    if answer := turned_away(request, obstacles.to_play(viewer.campaign), viewer.campaign):
        return answer
    return form_page(
        request,
        viewer,
        form,
        lambda: ending.end_campaign(by=viewer, **form.cleaned_data),
        back=path_to("campaign", slug),
        tab="desk",
        title="End the campaign",
        intro="The last round closes, the standings become final and the titles are given. You can reopen it later.",
        button="End it",
    )


@require_POST
def reopen(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    ending.reopen_campaign(by=viewer)
    if warning := series.correction_warning(viewer.campaign):
        messages.warning(request, warning)
    return redirect("desk", slug)


@require_POST
def archive(request: HttpRequest, slug: str) -> HttpResponse:
    with refusals_flashed(request):
        ending.archive_campaign(by=organizer_or_404(request, slug))
    return redirect("desk", slug)


@get_or_post
def delete(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    form = DeleteForm(posted(request))

    def act() -> HttpResponse:
        delete_season(by=viewer, **form.cleaned_data)
        messages.success(request, f"{viewer.campaign.name} has been deleted.")
        return redirect("home")

    return form_page(
        request,
        viewer,
        form,
        act,
        back=path_to("desk", slug),
        tab="desk",
        title="Delete the campaign",
        intro=(
            f"This destroys every warlord, battle and record of “{viewer.campaign.name}”, for all its players. "
            "It cannot be undone. To keep a copy, download the campaign first."
        ),
        button="Delete it for ever",
    )
