"""The page on which an organizer connects a campaign to Discord."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.debug import sensitive_post_parameters
from django_htmx.http import HttpResponseClientRefresh

from campaigns.access import Viewer
from campaigns.actions import discord as actions
from campaigns.forms.base import Form, errors_in_words
from campaigns.forms.discord import AddressForm, ConnectForm, TopicsForm
from campaigns.models.discord import Topic
from campaigns.notifications.discord.channel import is_testing
from campaigns.queries.discord import connection_of
from campaigns.views.loaders import organizer_or_404
from campaigns.views.responses import get_or_post, page, refusals_flashed, wants_parts

# The form that each button sends, by its `do`.
_FORMS: dict[str, type[Form]] = {
    "connect": ConnectForm,
    "address": AddressForm,
    "topics": TopicsForm,
    "test": Form,
    "disconnect": Form,
}


@sensitive_post_parameters("address")
@get_or_post
def discord(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    if request.method == "GET" and wants_parts(request):
        return HttpResponse(status=204) if is_testing(viewer.campaign) else HttpResponseClientRefresh()
    task = request.POST.get("do", "")
    if task not in _FORMS:
        return _page(request, viewer)
    form = _FORMS[task](request.POST)
    if not form.is_valid():
        return _page(request, viewer, form)
    with refusals_flashed(request):
        _do(request, viewer, task, form.cleaned_data)
    return redirect("discord", slug)


def _do(request: HttpRequest, viewer: Viewer, task: str, values: dict[str, Any]) -> None:
    if task == "test":
        actions.send_test(by=viewer)
    elif task == "topics":
        actions.choose_topics(by=viewer, **values)
        messages.success(request, "Your choices are saved.")
    elif task == "disconnect":
        actions.disconnect(by=viewer)
        messages.success(request, "Discord is disconnected. Nothing more will be posted.")
    else:
        actions.connect(by=viewer, **values)


def _page(request: HttpRequest, viewer: Viewer, refused: Form | None = None) -> HttpResponse:
    # In this order, so that a test which ends in between is never shown with the answer to the post before it.
    testing = is_testing(viewer.campaign)
    connection = connection_of(viewer)
    blank = AddressForm() if connection else ConnectForm(initial={"topics": Topic.values})
    address_form = refused if type(refused) is type(blank) else blank
    if refused and refused is not address_form:
        messages.error(request, " ".join(errors_in_words(refused)))
    return page(
        request,
        viewer,
        "notifications/discord.html",
        tab="desk",
        title="Discord",
        connection=connection,
        is_testing=testing,
        address_form=address_form,
        topics_form=TopicsForm(initial={"topics": connection.topics if connection else []}),
        has_links=bool(settings.SITE_URL),
    )
