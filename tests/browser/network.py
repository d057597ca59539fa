"""A poor signal. `page.context.set_offline` is none at all."""

from contextlib import contextmanager

from tests.servers import eventually


def slow(page, milliseconds=1200):
    """Delay each of the page's requests."""
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    conditions = {"offline": False, "latency": milliseconds, "downloadThroughput": -1, "uploadThroughput": -1}
    session.send("Network.emulateNetworkConditions", conditions)


@contextmanager
def posts_held(page, *, then_lost=False):
    """A link as slow as a test needs. The block must send a POST, which goes no further until the block has ended."""
    held = []
    is_holding = True

    def handle(route):
        if is_holding and route.request.method == "POST":
            held.append(route)
        else:
            route.fallback()

    def has_posted():
        # Playwright hears of a request only while it is being called.
        page.wait_for_timeout(1)
        return held

    page.route("**/*", handle)
    yield
    eventually(has_posted)
    is_holding = False
    for route in held:
        if then_lost:
            route.abort()
        else:
            route.fallback()


def lose_next_answer(page, containing=""):
    """The next POST whose body holds this text reaches the site, but its answer never comes back."""
    lost = []

    def handle(route):
        request = route.request
        if lost or request.method != "POST" or containing not in (request.post_data or ""):
            route.fallback()
            return
        lost.append(route.fetch(max_redirects=0))
        route.abort()

    page.route("**/*", handle)
    return lost


def stop_polling(page):
    """The page hears of no change."""
    page.route("**/poll/**", lambda route: route.fulfill(status=204))


def round_trips(page):
    """The requests that a tap waits for, from now on. Styles and scripts are kept by the browser."""
    trips = []

    def note(request):
        if "/static/" not in request.url and "/poll/" not in request.url:
            trips.append(request.url)

    page.on("request", note)
    return trips
