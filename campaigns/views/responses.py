"""What views share: drawing a page, and showing a refusal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from campaigns.access import Viewer
from campaigns.paths import absolute
from campaigns.rules.refusal import Refusal
from campaigns.views.dispatch.previews import preview_image

get_or_post = require_http_methods(["GET", "HEAD", "POST"])


def page(request: HttpRequest, viewer: Viewer, template: str, **context: Any) -> HttpResponse:
    """A page of a campaign. `title` names it and `tab` marks its place. `form.html` is a page that is one form."""
    if viewer.campaign.public and request.method != "POST":
        context["link_preview"] = {
            "title": context.get("preview_title", viewer.campaign.name),
            "url": absolute(request, request.path),
            **preview_image(request, viewer.campaign)._asdict(),
        }
    return render(request, template, {"viewer": viewer, "campaign": viewer.campaign, **context})


def posted(request: HttpRequest) -> QueryDict | None:
    """The data to bind a form to. Unlike `request.POST or None`, it binds an empty POST."""
    return request.POST if request.method == "POST" else None


def wants_parts(request: HttpRequest) -> bool:
    """A live form is asking, and needs only the parts of the page that follow its fields."""
    return "HX-Request" in request.headers and "HX-Boosted" not in request.headers


def is_secret_link(request: HttpRequest) -> bool:
    """Whether the address holds a token. Every such route, and any mistyped one, begins alike."""
    return request.path.startswith("/link/")


def form_page(
    request: HttpRequest, viewer: Viewer, form: BaseForm, act: Callable[[], object], *, back: str, **context: Any
) -> HttpResponse:
    """A page that is one form. When the form is valid, call `act`, and show on the form any refusal that it raises.

    If `act` returns a response, that is the answer. Otherwise the browser is sent `back`.
    """
    if form.is_valid():
        with refusals_shown_on(form):
            answer = act()
            return answer if isinstance(answer, HttpResponse) else redirect(back)
    template = context.pop("template", "form.html")
    return page(request, viewer, template, form=form, back=back, **context)


@contextmanager
def refusals_shown_on(form: BaseForm) -> Iterator[None]:
    try:
        yield
    except Refusal as refused:
        for problem in refused.problems:
            form.add_error(None, problem.message)
        if refused.code == "stale" and "version" in form.initial:
            # He has now been told of the change, so his next press goes through.
            form.data = {**dict(form.data.items()), "version": form.initial["version"]}


@contextmanager
def refusals_flashed(request: HttpRequest) -> Iterator[None]:
    """Show a refusal as a message on the next page. For a button, where there is nothing typed to keep."""
    try:
        yield
    except Refusal as refused:
        messages.error(request, str(refused))


def public_page(request: HttpRequest, viewer: Viewer, template: str, title: str, **context: Any) -> HttpResponse:
    """A page whose title is also that of its link preview, unless `preview_title` gives another."""
    return page(request, viewer, template, **{"title": title, "preview_title": title, **context})
