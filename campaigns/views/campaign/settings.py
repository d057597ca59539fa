"""The page of a campaign's settings."""

from dataclasses import fields

from django.http import HttpRequest, HttpResponse

from campaigns.actions.campaign import settings
from campaigns.actions.campaign.settings import CampaignSettings
from campaigns.forms.campaign.settings import SettingsForm
from campaigns.views.loaders import organizer_or_404
from campaigns.views.responses import form_page, get_or_post, posted


@get_or_post
def edit_settings(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    form = SettingsForm(
        posted(request), initial={f.name: getattr(viewer.campaign, f.name) for f in fields(CampaignSettings)}
    )
    return form_page(
        request,
        viewer,
        form,
        lambda: settings.change_settings(by=viewer, charter=CampaignSettings(**form.cleaned_data)),
        back=f"/c/{slug}/desk/",
        tab="desk",
        title="Settings",
        button="Save",
    )
