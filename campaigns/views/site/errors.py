"""The error pages. Each gives its `cause`, which a script shows over the form, and `advice` for a page left behind."""

import sys
from contextlib import suppress
from http import HTTPStatus

from django.conf import settings
from django.core.exceptions import DisallowedHost, RequestDataTooBig
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import Resolver404, resolve

from campaigns.importers import files
from campaigns.queries import disk
from campaigns.rules.refusal import Refusal
from campaigns.views.loaders import UndoneHeirNotFound

_TAKE_A_SMALL_FILE = {"import_domain", "adopt_rules", "players"}


def _page(request: HttpRequest, status: int, title: str, cause: str, advice: str = "") -> HttpResponse:
    context = {"title": title, "cause": cause, "advice": advice, "status": status}
    return render(request, "site/error.html", context, status=status)


def _bare(status: int, title: str, cause: str, advice: str = "") -> HttpResponse:
    """A page that needs neither the request nor the database."""
    text = render_to_string("site/error_bare.html", {"title": title, "cause": cause, "advice": advice})
    return HttpResponse(text, status=status, headers={"Cache-Control": "no-store"})


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        advice = "If you run the site, set DOB_URL to its address, or add this name to DOB_ALLOWED_HOSTS."
        return _bare(400, "The site does not answer to this name", advice)
    if disk.was_full(exception):  # Django reports a session that it could not save as a bad request.
        return disk_full()
    if isinstance(exception, RequestDataTooBig):
        return too_large(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
    return _bare(400, "That request could not be read", "Nothing was changed.", "Go back and try again.")


def too_large(limit: int) -> HttpResponse:
    return _bare(
        413, "That is too much to send", f"The limit is {round(limit / 2**20, 1):g} MB.", "Go back and send less."
    )


def _most_bytes(request: HttpRequest) -> int:
    """The limit that the page itself states."""
    with suppress(Resolver404):
        if resolve(request.path_info).url_name in _TAKE_A_SMALL_FILE:
            return files.MOST_BYTES
    return int(settings.MOST_REQUEST_BYTES)


def not_taken_in(request: HttpRequest, status: HTTPStatus) -> HttpResponse:
    """The answer to a request whose body the server gave up on."""
    if status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
        return too_large(_most_bytes(request))
    if status == HTTPStatus.INSUFFICIENT_STORAGE:
        return disk_full()
    if status == HTTPStatus.SERVICE_UNAVAILABLE:
        return _bare(status, "Too many files are arriving at once", "Nothing was changed. Try again in a minute.")
    return _bare(status, "That did not arrive whole", "Nothing was changed. Check your signal, and send it again.")


def disk_full() -> HttpResponse:
    disk.note_refusal()
    cause = "That could not be saved. Tell whoever runs the site, and try again once there is room."
    return _bare(507, "The server’s disk is full", cause)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _page(request, 403, "That is not open to you", str(exception) or "You may not do that.")


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    get_token(request)  # Sets the cookie if it was missing, so that the next press works.
    cause = "Nothing was changed. The site needs cookies to be allowed; if they are, the next try will work."
    return _page(request, 403, "That form has gone stale", cause, "Go back, reload the page and send it again.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, UndoneHeirNotFound):
        context = {"title": f"{exception.name} never took up the banner", "father": exception.father}
        return render(request, "warlords/undone_heir.html", context, status=404)
    if request.path.startswith("/link/"):
        return _page(request, 404, "This link no longer works", "It has been used, withdrawn or cut short.")
    return _page(request, 404, "There is no such page", "If it is in a private campaign, only its members can see it.")


def refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    return _page(request, 409, "That cannot be done", str(refusal))


def too_many(request: HttpRequest) -> HttpResponse:
    return _page(request, 429, "Too many tries", "Nothing was changed. Wait a little, then try again.")


def failure(request: HttpRequest) -> HttpResponse:
    if disk.was_full(sys.exception()):
        return disk_full()
    if isinstance(sys.exception(), OperationalError | InterfaceError):
        response = _bare(503, "The site cannot reach its database", "Wait a moment, then try again.")
        response["Retry-After"] = "5"
        return response
    cause = "The fault is ours, and it is in the server’s log."
    return _bare(500, "Something went wrong", cause, "Go back and reload the page to see where things stand.")
