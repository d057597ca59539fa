"""The error pages. Each says what happened and what to do."""

import sys

from django.conf import settings
from django.core.exceptions import DisallowedHost, RequestDataTooBig
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from campaigns.rules.refusal import Refusal


def _page(request: HttpRequest, status: int, title: str, *lines: str) -> HttpResponse:
    return render(request, "errors/page.html", {"title": title, "lines": lines, "status": status}, status=status)


def _bare(status: int, title: str, *lines: str) -> HttpResponse:
    """A page that needs neither the request nor the database."""
    text = render_to_string("errors/bare.html", {"title": title, "lines": lines})
    return HttpResponse(text, status=status, headers={"Cache-Control": "no-store"})


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        advice = "If you run the site, set DOB_URL to its address, or add this name to DOB_ALLOWED_HOSTS."
        return _bare(400, "The site does not answer to this name", advice)
    if isinstance(exception, RequestDataTooBig):
        return too_large(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
    return _bare(400, "That request could not be read", "Nothing was changed. Go back, reload the page and try again.")


def too_large(limit: int) -> HttpResponse:
    return _bare(413, "That is too much to send", f"The limit is {limit / 2**20:g} MB. Go back and send less.")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _page(request, 403, "That is not open to you", str(exception) or "You may not do that.")


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = "Nothing was changed. Go back, reload the page and send it again. The site needs cookies to be allowed."
    return _page(request, 403, "That form has gone stale", advice)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.path.startswith("/link/"):
        return _page(request, 404, "This link no longer works", "It has been used, withdrawn or cut short.")
    return _page(request, 404, "There is no such page", "If it is in a private campaign, only its members can see it.")


def refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    return _page(request, 409, "That cannot be done", *(problem.message for problem in refusal.problems))


def too_many(request: HttpRequest) -> HttpResponse:
    return _page(request, 429, "Too many tries", "Nothing was changed. Wait a little, then go back and try again.")


def failure(request: HttpRequest) -> HttpResponse:
    if isinstance(sys.exception(), OperationalError | InterfaceError):
        response = _bare(503, "The site cannot reach its database", "Wait a moment, then reload this page.")
        response["Retry-After"] = "5"
        return response
    advice = "The fault is ours, and it is in the server’s log. Go back and reload the page to see where things stand."
    return _bare(500, "Something went wrong", advice)
