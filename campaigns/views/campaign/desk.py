"""The organizer's desk, and the campaign's settings and end."""

from dataclasses import fields

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from campaigns import ambient
from campaigns.actions.campaign import lifecycle
from campaigns.actions.campaign.lifecycle import CampaignSettings
from campaigns.actions.rounds import publishing
from campaigns.forms.campaign.settings import DeleteForm, EndForm, SettingsForm
from campaigns.queries import obstacles
from campaigns.queries.campaign import desk as queries
from campaigns.views.loaders import organizer_or_404
from campaigns.views.obstacles import turned_away
from campaigns.views.responses import absolute, form_page, get_or_post, page, posted, refusals_flashed


@require_safe
def desk(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    campaign = viewer.campaign
    state = queries.desk(viewer, ambient.now())
    reminder = queries.reminder(campaign, state, absolute(request, f"/c/{slug}/"))
    last = campaign.round_number == campaign.planned_rounds and not (state.round and state.round.awaits_pairings)
    return page(request, viewer, "campaign/desk.html", tab="desk", desk=state, reminder=reminder, is_last_round=last)


@get_or_post
def charter(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    form = SettingsForm(
        posted(request), initial={f.name: getattr(viewer.campaign, f.name) for f in fields(CampaignSettings)}
    )
    return form_page(
        request,
        viewer,
        form,
        lambda: lifecycle.change_settings(by=viewer, charter=CampaignSettings(**form.cleaned_data)),
        back=f"/c/{slug}/desk/",
        tab="desk",
        title="Settings",
        button="Save",
    )


@get_or_post
def end(request: HttpRequest, slug: str) -> HttpResponse:
    viewer, form = organizer_or_404(request, slug), EndForm(posted(request))
    if answer := turned_away(request, obstacles.to_play(viewer.campaign), viewer.campaign):
        return answer
    return form_page(
        request,
        viewer,
        form,
        lambda: publishing.end_campaign(by=viewer, **form.cleaned_data),
        back=f"/c/{slug}/",
        tab="desk",
        title="End the campaign",
        intro="The last round closes, the standings become final and the titles are given. You can reopen it later.",
        button="End it",
    )


@require_POST
def reopen(request: HttpRequest, slug: str) -> HttpResponse:
    publishing.reopen_campaign(by=organizer_or_404(request, slug))
    return redirect("desk", slug)


@require_POST
def archive(request: HttpRequest, slug: str) -> HttpResponse:
    with refusals_flashed(request):
        publishing.archive_campaign(by=organizer_or_404(request, slug))
    return redirect("desk", slug)


@get_or_post
def delete(request: HttpRequest, slug: str) -> HttpResponse:
    viewer, form = organizer_or_404(request, slug), DeleteForm(posted(request))

    def act() -> HttpResponse:
        lifecycle.delete_campaign(by=viewer, **form.cleaned_data)
        messages.success(request, f"{viewer.campaign.name} has been deleted.")
        return redirect("home")

    intro = (
        f"This destroys every warlord, battle and record of “{viewer.campaign.name}”, for all its players. "
        "It cannot be undone. To keep a copy, download the campaign first."
    )
    words = {"title": "Delete the campaign", "intro": intro, "button": "Delete it for ever"}
    return form_page(request, viewer, form, act, back=f"/c/{slug}/desk/", tab="desk", **words)
