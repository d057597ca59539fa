"""The error pages.

Each has a `cause` and may have `advice`. When a script sent the request, it shows the cause alone, above the form.
The advice is for a browser that has left the form behind.
"""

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
from campaigns.importers.pictures.limits import MOST_UPLOAD_BYTES
from campaigns.queries import disk
from campaigns.queries.transfer.limits import most_import_bytes
from campaigns.rules.refusal import Refusal
from campaigns.views.loaders import UndoneHeirNotFound
from campaigns.views.responses import is_secret_link

_SMALL_UPLOAD_ROUTES = {"import_domain", "adopt_rules", "players", "paper_campaign"}
_PICTURE_ROUTES = {"upload_map", "add_photo", "add_banner", "add_battle_photo", "add_warlord_photo"}
_DOWNLOAD_RETRY_SECONDS = "10"


def _page(request: HttpRequest, status: int, title: str, cause: str, advice: str = "") -> HttpResponse:
    signing_in_may_help = status in (403, 404) and request.method == "GET" and not is_secret_link(request)
    context = {"title": title, "cause": cause, "advice": advice, "signing_in_may_help": signing_in_may_help}
    return render(request, "site/error.html", context, status=status)


def _bare_page(status: int, title: str, cause: str, advice: str = "") -> HttpResponse:
    """A page that needs neither the request nor the database."""
    text = render_to_string("site/error_bare.html", {"title": title, "cause": cause, "advice": advice})
    return HttpResponse(text, status=status, headers={"Cache-Control": "no-store"})


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        advice = "If you run the site, set DOB_URL to its address, or add this name to DOB_ALLOWED_HOSTS."
        return _bare_page(400, "The site does not answer to this name", advice)
    if disk.was_full(exception):  # Django reports a session that it could not save as a bad request.
        return disk_full()
    if isinstance(exception, RequestDataTooBig):
        return too_large(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
    return _bare_page(400, "That request could not be read", "Nothing was changed.", "Go back and try again.")


def too_large(limit: int) -> HttpResponse:
    megabytes = round(limit / 2**20, 1)
    return _bare_page(413, "That is too much to send", f"The limit is {megabytes:g} MB.", "Go back and send less.")


def _upload_limit(request: HttpRequest) -> int:
    """The most bytes that may be sent to this page, as the page itself states it."""
    with suppress(Resolver404):
        route = resolve(request.path_info).url_name
        if route in _SMALL_UPLOAD_ROUTES:
            return files.MOST_BYTES
        if route in _PICTURE_ROUTES:
            return MOST_UPLOAD_BYTES
        if route == "import_campaign":
            return most_import_bytes()
    return int(settings.MOST_REQUEST_BYTES)


def body_not_received(request: HttpRequest, status: HTTPStatus) -> HttpResponse:
    """The answer to a request whose body the server gave up on."""
    if status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
        return too_large(_upload_limit(request))
    if status == HTTPStatus.FORBIDDEN:
        return _bare_page(status, "That is not open to you", "To import a campaign, sign in as an organizer first.")
    if status == HTTPStatus.INSUFFICIENT_STORAGE:
        return disk_full()
    if status == HTTPStatus.SERVICE_UNAVAILABLE:
        return _bare_page(status, "Too many files are arriving at once", "Nothing was changed. Try again in a minute.")
    cause = "Nothing was changed. Check your signal, and send it again."
    return _bare_page(status, "That did not arrive whole", cause)


def disk_full() -> HttpResponse:
    disk.note_refusal()
    cause = "That could not be saved. Tell whoever runs the site, and try again once there is room."
    return _bare_page(507, "The server’s disk is full", cause)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _page(request, 403, "That is not open to you", str(exception) or "You may not do that.")


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    get_token(request)  # Sets the cookie if it was missing, so that the next press works.
    cause = "Nothing was changed. The site needs cookies to be allowed; if they are, the next try will work."
    return _page(request, 403, "That page is out of date", cause, "Go back, reload the page and send it again.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, UndoneHeirNotFound):
        context = {"title": f"{exception.name} never took up the banner", "father": exception.father}
        return render(request, "warlords/undone_heir.html", context, status=404)
    if is_secret_link(request):
        return _page(
            request, 404, "This link no longer works", "It has been used or cancelled, or part of it is missing."
        )
    return _page(request, 404, "There is no such page", "If it is in a private campaign, only its members can see it.")


def refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    return _page(request, 409, "That cannot be done", str(refusal))


def too_many(request: HttpRequest) -> HttpResponse:
    return _page(request, 429, "Too many tries", "Nothing was changed. Wait a little, then try again.")


def download_must_wait(request: HttpRequest) -> HttpResponse:
    cause = "The site is making other large files."
    advice = "Leave this page open, and yours will begin by itself."
    response = _page(request, 503, "Your download must wait", cause, advice)
    response["Retry-After"] = _DOWNLOAD_RETRY_SECONDS
    response["Refresh"] = _DOWNLOAD_RETRY_SECONDS
    return response


def failure(request: HttpRequest) -> HttpResponse:
    if disk.was_full(sys.exception()):
        return disk_full()
    if isinstance(sys.exception(), OperationalError | InterfaceError):
        response = _bare_page(503, "The site cannot reach its database", "Wait a moment, then try again.")
        response["Retry-After"] = "5"
        return response
    cause = "It is not your fault. Whoever runs the site can see the details in its log."
    return _bare_page(500, "Something went wrong", cause, "Go back and reload the page to see where things stand.")
