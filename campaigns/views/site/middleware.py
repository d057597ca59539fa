"""What holds for every request and response."""

from collections.abc import Callable
from dataclasses import dataclass

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django_htmx.http import HttpResponseClientRedirect

from campaigns import ambient
from campaigns.rules.refusal import Refusal
from campaigns.views.loaders import account
from campaigns.views.site import errors

Handler = Callable[[HttpRequest], HttpResponse]


def gate(get_response: Handler) -> Handler:
    """Comes first: refuses a request that did not arrive whole, and keeps a secret link out of the Referer header."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if status := request.META.get(settings.NOT_TAKEN_IN):
            return errors.not_taken_in(request, status)
        if settings.SECURE_SSL_REDIRECT and not settings.SECURE_PROXY_SSL_HEADER:
            # With no proxy to believe, take the word of DOB_URL. A redirect to https would never end.
            request.META["wsgi.url_scheme"] = "https"
        response = get_response(request)
        if request.path.startswith("/link/"):
            response["Referrer-Policy"] = "strict-origin"
            response["X-Robots-Tag"] = "noindex"
        return response

    return middleware


def responses(get_response: Handler) -> Handler:
    """Keep pages out of caches, since any may hold a secret, and let a script follow a redirect as a whole page."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code == 302 and "HX-Request" in request.headers:
            response = HttpResponseClientRedirect(response["Location"])
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return middleware


def renewal(get_response: Handler) -> Handler:
    """Once a month, restart the year of someone who is still playing. He may have no password to come back with."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.method == "POST" and response.status_code < 400 and (user := account(request)):
            now = ambient.now()
            if (
                user.last_login
                and abs(now - user.last_login).days > 30
                and request.session.get("month") != f"{now:%Y%m}"
            ):
                request.session["month"] = f"{now:%Y%m}"
        return response

    return middleware


@dataclass(eq=False)
class Refusals:
    """Shows a refusal that its view did not catch."""

    get_response: Handler

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        return errors.refused(request, exception) if isinstance(exception, Refusal) else None
