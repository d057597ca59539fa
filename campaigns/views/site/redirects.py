"""How a form that a script has sent is answered when its view redirects."""

from copy import copy
from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import Resolver404, resolve
from django_htmx.http import HttpResponseClientRedirect

from campaigns.views.site.middleware import Handler

# A script that sends the first of these headers can draw the next page itself. The second gives that page's address.
ASKS_FOR_NEXT_PAGE = "Dob-Follow"
NEXT_PAGE_ADDRESS = "Dob-Location"
# The pages whose own scripts need no fresh load to start. Any other is left for the browser to fetch.
_DRAWN_IN_PLACE = {
    "advance",
    "battle",
    "campaign",
    "desk",
    "exchange_spoils",
    "factions",
    "orders",
    "photos",
    "players",
    "record_game",
    "report",
    "seat",
    "table_end",
    "warlord",
}


def answer_redirects(get_response: Handler) -> Handler:
    """Send the next page in place of a redirect to it, which saves a round trip. Or else have the script load it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code != 302 or "HX-Request" not in request.headers:
            return response
        address = response["Location"]
        if _may_follow(request, response):
            next_page = get_response(_request_for(address, request))
            if next_page.status_code == 200:
                next_page[NEXT_PAGE_ADDRESS] = address
                return next_page
            # That page has sent the browser on, perhaps with a message, which asking again would repeat.
            address = next_page.get("Location", address)
        return HttpResponseClientRedirect(address)

    return middleware


def _may_follow(request: HttpRequest, redirect: HttpResponse) -> bool:
    if ASKS_FOR_NEXT_PAGE not in request.headers:
        return False
    # A browser that has signed in or changed hands starts afresh, with nothing left of the page before.
    if request.session.modified or redirect.cookies:
        return False
    address = urlsplit(redirect["Location"])
    if address.netloc or not request.path.startswith("/c/"):
        return False
    try:
        return resolve(address.path).url_name in _DRAWN_IN_PLACE
    except Resolver404:
        return False


def _request_for(address: str, posted: HttpRequest) -> HttpRequest:
    """The GET that the browser would send. It shares the session, the account and the waiting messages."""
    parts = urlsplit(address)
    request = copy(posted)
    request.method = "GET"
    request.path = request.path_info = parts.path
    request.META = {name: value for name, value in posted.META.items() if not name.startswith("HTTP_HX_")}
    request.META["QUERY_STRING"] = parts.query
    request.GET = QueryDict(parts.query)
    request.POST = QueryDict()
    # They are worked out again from META.
    del request.headers
    return request
