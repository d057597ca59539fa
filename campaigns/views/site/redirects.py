"""How a form that a script has sent is answered when its view redirects."""

from copy import copy
from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import Resolver404, resolve
from django_htmx.http import HttpResponseClientRedirect

from campaigns.views.loaders import account
from campaigns.views.site.middleware import Handler

# A script that sends the first of these headers can draw the next page itself. The second gives that page's address.
ASKS_FOR_NEXT_PAGE = "Dob-Follow"
NEXT_PAGE_ADDRESS = "Dob-Location"
_MOST_REDIRECTS = 3
_FOLLOWED_FROM = ("/c/", "/take-back/")
# The pages whose own scripts need no fresh load to start. Any other is left for the browser to fetch.
_DRAWN_IN_PLACE = {
    "advance",
    "battle",
    "campaign",
    "desk",
    "exchange_spoils",
    "factions",
    "guest_ambushes",
    "guest_confirm",
    "orders",
    "pass_phone",
    "photos",
    "players",
    "record_game",
    "report",
    "seat",
    "table",
    "table_end",
    "take_back",
    "warlord",
}


def answer_redirects(get_response: Handler) -> Handler:
    """Send the next page in place of a redirect to it, which saves a round trip. Or else have the script load it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        asks_for_next_page = ASKS_FOR_NEXT_PAGE in request.headers
        sender = account(request) if asks_for_next_page else None
        response = get_response(request)
        if response.status_code != 302 or "HX-Request" not in request.headers:
            return response
        # A browser that has signed in or out starts afresh.
        if asks_for_next_page and account(request) == sender and request.path.startswith(_FOLLOWED_FROM):
            return _follow(response["Location"], request, get_response)
        return HttpResponseClientRedirect(response["Location"])

    return middleware


def _follow(address: str, request: HttpRequest, get_response: Handler) -> HttpResponse:
    """A page that has sent the browser on is not asked for again, which would repeat any message that it gave."""
    for _ in range(_MOST_REDIRECTS):
        if not _is_drawn_in_place(address):
            break
        next_page = get_response(_request_for(address, request))
        if next_page.status_code == 200:
            next_page[NEXT_PAGE_ADDRESS] = address
            return next_page
        if next_page.status_code != 302:
            break
        address = next_page["Location"]
    return HttpResponseClientRedirect(address)


def _is_drawn_in_place(address: str) -> bool:
    parts = urlsplit(address)
    try:
        return not parts.netloc and resolve(parts.path).url_name in _DRAWN_IN_PLACE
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
