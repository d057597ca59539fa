"""The page of a campaign's settings."""

from dataclasses import fields

from django.forms import HiddenInput
from django.http import HttpRequest, HttpResponse

from campaigns.actions.campaign import settings
from campaigns.actions.campaign.settings import CampaignSettings
from campaigns.forms.campaign.settings import SettingsForm
from campaigns.paths import path_to
from campaigns.queries.solo.contest import is_played_alone
from campaigns.views.loaders import organizer_or_404
from campaigns.views.responses import form_page, get_or_post, posted


def settings_from(form: SettingsForm) -> CampaignSettings:
    names = (field.name for field in fields(CampaignSettings) if field.name in form.fields)
    return CampaignSettings(**{name: form.cleaned_data[name] for name in names})


@get_or_post
def edit_settings(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    current = {field.name: getattr(viewer.campaign, field.name) for field in fields(CampaignSettings)}
    form = SettingsForm(posted(request), initial=current)
    if viewer.campaign.rules.event:
        del form.fields["has_map"]
    if is_played_alone(viewer.campaign):
        for name in ("challenges", "pickup_games"):
            form.fields[name].disabled = True
            form.fields[name].widget = HiddenInput()
    return form_page(
        request,
        viewer,
        form,
        lambda: settings.change_settings(by=viewer, settings=settings_from(form)),
        back=path_to("desk", slug),
        tab="desk",
        title="Settings",
        button="Save",
    )
