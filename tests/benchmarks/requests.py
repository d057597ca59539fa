"""Timing every page, fragment and action of one club."""

import re
import time
from collections import defaultdict
from contextlib import contextmanager
from itertools import count

from django.core.cache import caches
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.models import Campaign
from campaigns.models.campaigns import new_stamp
from tests.benchmarks import forms
from tests.benchmarks.timing import Browser, Timing
from tests.pages import submissions

# These differ with the stage of the battle, so each stage is timed. Any other route is timed once.
BY_STAGE = {"battle", "orders"}
# These keep their public parts until the campaign next changes, so the first view after a change is timed as well.
CACHED = {
    *("campaign", "warlord", "chronicle", "battles", "standings", "map", "photos", "dispatch"),
    *("battle, fought", "battle, allied", "dispatch, finished round"),
}
LIVE = {"orders", "report", "roster"}
EVERYDAY = re.compile(
    r"(home|campaign|map|photos|dispatch|warlord|chronicle|battles?|desk|orders|poll|table_poll|table|calculator|report)\b"
)
# These are drawn once for what they show, which includes the campaign's name.
PICTURES = {"dispatch_picture", "battle_picture", "warlord_picture"}
# Its buttons would post to Discord.
NEVER_PRESSED = {"discord"}
EVERYDAY_SAMPLES = 40
OTHER_SAMPLES = 7
LEAST_SAMPLES = 3
# A slow row stops short of its samples once it has had this long.
SECONDS_FOR_A_ROW = 0.8
_renamings = count()


class Run:
    """`refusals` has the reason for each row that was refused. Such a row has no timing.

    Only the pages and buttons whose routes match `routes` are visited.
    """

    def __init__(self, club, port, floor, only, routes=""):
        self.club = club
        self.port = port
        self.only = re.compile(only)
        self.routes = re.compile(routes)
        self.timings = defaultdict(lambda: Timing(floor))
        self.refusals = {}
        self.pages = dict(self._pages())

    def _pages(self):
        """Each page once, from the first scene that is shown it."""
        found = set()
        for scene in self.club.scenes:
            # It is left with a message for each page that turns it away.
            scout = Browser(self.port, scene.user)
            browser = Browser(self.port, scene.user)
            for name, url in scene.addresses.items():
                if not self.routes.match(name) or (name in BY_STAGE and scene.name == "organizer"):
                    continue
                label = f"{name}, {scene.name}" if name in BY_STAGE else name
                if label not in found and scout.send(url).status in (200, 204):
                    found.add(label)
                    yield label, (browser, url)

    def _wanted(self, label):
        return self.only.search(label)

    @contextmanager
    def _noting_refusal(self, label):
        try:
            yield
        except forms.RefusedError as refused:
            self.refusals[label] = str(refused)
            self.timings.pop(label, None)

    def time_pages(self):
        for label, (browser, url) in self.pages.items():
            if not self._wanted(label):
                continue
            samples = EVERYDAY_SAMPLES if EVERYDAY.match(label) else OTHER_SAMPLES
            self._sample(label, samples, browser, url)
            if label in CACHED:
                self._sample(f"{label}, first after a change", samples, browser, url, change=self._change)
            if label in PICTURES:
                self._sample(f"{label}, drawn anew", samples, browser, url, change=self._rename)
                self._change(name=self.club.campaign.name)
            route = label.split(",")[0]
            if route in LIVE and label != "orders, sealed":
                form = submissions(browser.send(url).text, url)[0]
                data = {name: value for name, value in form.data.items() if name not in ("do", "csrfmiddlewaretoken")}
                self._sample(f"{route} fragment, while typing", samples, browser, form.url, data)

    def _change(self, **values):
        Campaign.objects.filter(pk=self.club.campaign.pk).update(stamp=new_stamp(), **values)

    def _rename(self):
        self._change(name=f"Renamed {next(_renamings)}")

    def _sample(self, label, samples, browser, url, data=None, change=None):
        headers = forms.LIVE_HEADERS if data else {}

        def send():
            if change:
                change()
            return browser.send(url, data, **headers)

        with self._noting_refusal(label):
            forms.require_accepted(send())
            timing = self.timings[label]
            enough_at = time.monotonic() + SECONDS_FOR_A_ROW
            for taken in range(samples):
                if taken >= LEAST_SAMPLES and time.monotonic() > enough_at:
                    break
                answer = send()
                if answer.status not in (200, 204):
                    raise forms.RefusedError(f"status {answer.status}")
                timing.add(answer.seconds)
            for _ in range(2):
                if change:
                    caches["template_fragments"].clear()
                with CaptureQueriesContext(connection) as captured:
                    browser.client.post(url, data, headers=headers) if data else browser.client.get(url)
                timing.queries = len(captured)

    def time_actions(self, samples):
        """Press each button of each page, on a fresh copy of the club every time, up to the next page."""
        slug = self.club.campaign.slug
        pressed = set()
        for page, (browser, url) in self.pages.items():
            if not url.startswith("/c/") or page.startswith("download_"):
                continue
            for position, form in enumerate(submissions(browser.send(url).html, url)):
                if form.method != "POST" or forms.route_of(form) in NEVER_PRESSED:
                    continue
                button = forms.button_of(form)
                label = f"POST {button}"
                label += ", revealing" * (page == "orders, last to seal" and form.label == "seal")
                if label in pressed or not self._wanted(label) or not self.routes.match(button):
                    continue
                pressed.add(label)
                with self._noting_refusal(label):
                    for _ in range(samples):
                        self._press(label, browser.user, url.replace(slug, self.club.copy().slug), position)

    def _press(self, label, user, url, position):
        """In a browser of its own, since a press may lend the phone or leave a message."""
        browser = Browser(self.port, user)
        form = submissions(browser.send(url).text, url)[position]
        page, seconds = forms.press(browser, form)
        self.timings[label].add(seconds)
        if second := forms.second_step(page.html, form):
            _, seconds = forms.press(browser, second)
            self.timings[f"{label}, second press"].add(seconds)
        browser.connection.close()
