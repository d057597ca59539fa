"""What holds for every request and response."""

from collections.abc import Callable
from dataclasses import dataclass

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from campaigns import ambient
from campaigns.rules.refusal import Refusal
from campaigns.views.loaders import account
from campaigns.views.responses import is_secret_link
from campaigns.views.site import errors

Handler = Callable[[HttpRequest], HttpResponse]

_DAYS_BEFORE_RENEWING = 30


def refuse_incomplete_requests(get_response: Handler) -> Handler:
    """Answer a request whose body the server gave up on. This comes first, before anything tries to read the body."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if status := request.META.get(settings.NOT_TAKEN_IN):
            return errors.body_not_received(request, status)
        return get_response(request)

    return middleware


def assume_https(get_response: Handler) -> Handler:
    """Where DOB_URL says https and no proxy's header is trusted, believe DOB_URL. Otherwise redirects would loop."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if settings.SECURE_SSL_REDIRECT and not settings.SECURE_PROXY_SSL_HEADER:
            request.META["wsgi.url_scheme"] = "https"
        return get_response(request)

    return middleware


def protect_secret_links(get_response: Handler) -> Handler:
    """Keep an address that holds a token out of the Referer header and out of search engines."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if is_secret_link(request):
            response["Referrer-Policy"] = "strict-origin"
            response["X-Robots-Tag"] = "noindex"
        return response

    return middleware


def forbid_caching(get_response: Handler) -> Handler:
    """Keep a page out of caches unless its view says otherwise, since any page may hold a secret."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return middleware


def renew_sessions(get_response: Handler) -> Handler:
    """Once a month, extend the session of someone who is still playing. He may have no password to come back with."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.method == "POST" and response.status_code < 400:
            _renew_session(request)
        return response

    return middleware


def _renew_session(request: HttpRequest) -> None:
    user = account(request)
    if not user or not user.last_login:
        return
    now = ambient.now()
    days_signed_in = abs(now - user.last_login).days
    this_month = f"{now:%Y%m}"
    if days_signed_in > _DAYS_BEFORE_RENEWING and request.session.get("month") != this_month:
        # Django saves a session that has changed, and gives it a new expiry date.
        request.session["month"] = this_month


@dataclass(eq=False)
class ShowRefusals:
    """Shows a refusal that its view did not catch."""

    get_response: Handler

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        return errors.refused(request, exception) if isinstance(exception, Refusal) else None
