"""What holds for every response."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django_htmx.http import HttpResponseClientRedirect

Handler = Callable[[HttpRequest], HttpResponse]


def responses(get_response: Handler) -> Handler:
    """Keep pages out of caches, since any may hold a secret, and let htmx follow a redirect as a whole page."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code == 302 and "HX-Request" in request.headers:
            response = HttpResponseClientRedirect(response["Location"])
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return middleware
