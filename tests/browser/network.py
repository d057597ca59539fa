"""A poor signal. `page.context.set_offline` is none at all."""


def slow(page, milliseconds=1200):
    """Delay each of the page's requests."""
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    conditions = {"offline": False, "latency": milliseconds, "downloadThroughput": -1, "uploadThroughput": -1}
    session.send("Network.emulateNetworkConditions", conditions)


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


def round_trips(page):
    """The requests that a tap waits for, from now on. Styles and scripts are kept by the browser."""
    trips = []

    def note(request):
        if "/static/" not in request.url and "/poll/" not in request.url:
            trips.append(request.url)

    page.on("request", note)
    return trips
