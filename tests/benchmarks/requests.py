"""Timing every page, fragment and action of one club."""

import re
from collections import defaultdict
from urllib.parse import urlsplit

from django.core.cache import caches
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import resolve

from campaigns.models import Campaign
from campaigns.models.campaigns import new_stamp
from tests.benchmarks.timing import Browser, Timing
from tests.pages import submissions

# These differ with the stage of the battle, so each stage is timed. Any other route is timed once.
BY_STAGE = {"battle", "orders"}
# These keep their public parts until the campaign next changes, so the first view after a change is timed as well.
CACHED = {
    *("campaign", "warlord", "chronicle", "battles", "standings", "map", "photos", "dispatch"),
    *("battle, fought", "battle, allied"),
}
LIVE = {"orders", "report", "roster"}
EVERYDAY = re.compile(
    r"(home|campaign|map|photos|dispatch|warlord|chronicle|battles?|desk|orders|poll|table_poll|table|calculator|report)\b"
)


class Run:
    def __init__(self, club, port, floor, only):
        self.club, self.only = club, re.compile(only)
        self.timings = defaultdict(lambda: Timing(floor))
        self.browsers = {scene.user: Browser(port, scene.user) for scene in club.scenes}
        self.pages = dict(self._pages())

    def _pages(self):
        """Each page once, from the first scene that is shown it."""
        found = set()
        for scene in self.club.scenes:
            for name, url in scene.addresses.items():
                staged = name in BY_STAGE and scene.name != "organizer"
                label = f"{name}, {scene.name}" if staged else name
                browser = self.browsers[scene.user]
                if label not in found and (staged or name not in BY_STAGE) and browser.send(url).status in (200, 204):
                    found.add(label)
                    yield label, (browser, url)

    def _wanted(self, label):
        return self.only.search(label)

    def time_pages(self):
        for label, (browser, url) in self.pages.items():
            if not self._wanted(label):
                continue
            samples = 60 if EVERYDAY.match(label) else 9
            self._sample(label, samples, browser, url)
            if label in CACHED:
                self._sample(f"{label}, first after a change", samples, browser, url, changed=True)
            if label.split(",")[0] in LIVE and label != "orders, sealed":
                form = submissions(browser.send(url).text, url)[0]
                data = {name: value for name, value in form.data.items() if name not in ("do", "csrfmiddlewaretoken")}
                self._sample(f"{label.split(',')[0]} fragment, while typing", 30, browser, form.url, data)

    def _sample(self, label, samples, browser, url, data=None, changed=False):
        headers, timing = {"HX-Request": "true"} if data else {}, self.timings[label]
        for number in range(-2, samples):
            if changed:
                Campaign.objects.filter(pk=self.club.campaign.pk).update(stamp=new_stamp())
            answer = browser.send(url, data, **headers)
            assert answer.status in (200, 204), (label, answer.status)
            if number >= 0:
                timing.add(answer.seconds)
        for _ in range(2):
            if changed:
                caches["template_fragments"].clear()
            with CaptureQueriesContext(connection) as captured:
                browser.client.post(url, data, headers=headers) if data else browser.client.get(url)
            timing.queries = len(captured)

    def time_actions(self, samples):
        """Press each button of each page, on a fresh copy of the club every time, and load the page that follows."""
        slug, pressed = self.club.campaign.slug, set()
        for page, (browser, url) in self.pages.items():
            answer = browser.send(url)
            is_form = url.startswith("/c/") and "html" in answer.headers.get("Content-Type", "")
            for position, form in enumerate(submissions(answer.text, url) if is_form else []):
                route = resolve(urlsplit(form.url).path).url_name
                label = " ".join(filter(None, ["POST", route, form.data.get("do", "").partition(" ")[0]]))
                label += ", revealing" * (page == "orders, last to seal" and form.label == "seal")
                if form.method == "POST" and label not in pressed and self._wanted(label):
                    pressed.add(label)
                    for _ in range(samples):
                        self._press(label, browser, url.replace(slug, self.club.copy().slug), position)

    def _press(self, label, browser, url, position):
        form = submissions(browser.send(url).text, url)[position]
        for step in ("", ", second press"):
            answer = browser.send(form.url, _filled_in(form))
            assert answer.status < 400, (label, answer.status)
            after = browser.send(answer.headers["Location"].split("#")[0]) if answer.status == 302 else None
            refused = 'notice error" role="alert">' in (after or answer).text or "errorlist" in (after or answer).text
            self.timings[label + step + " (refused)" * refused].add(answer.seconds + (after.seconds if after else 0))
            if after or not (form := _second_step(answer.text, url, position)):
                return


def _second_step(page, url, position):
    """The press that makes good a preview, if this page is one."""
    forms = submissions(page, url)
    if "What will change" in page:
        return forms[position]
    return next((form for form in forms if form.data.get("do") in ("publish", "add")), None)


def _filled_in(form):
    data = {name: value for name, value in form.data.items() if name != "csrfmiddlewaretoken"}
    if "names" in data:
        return data | {"names": "\n".join(f"Newcomer {number}" for number in range(12))}
    return data | ({"second": "3", "first": "4"} if "second" in data else {})
