"""What `@prepared` saves on each query, and which everyday pages and taps call it."""

import logging
import statistics
import time
from collections import defaultdict
from contextlib import contextmanager
from unittest.mock import patch
from urllib.parse import urlencode, urlsplit

from django.core.cache import caches
from django.db import connection, transaction
from django.urls import resolve

from campaigns.models.prepared import PreparedQuery
from tests.benchmarks.clubs import BenchClub, settle_database
from tests.benchmarks.requests import EVERYDAY
from tests.cast import signed_in
from tests.pages import submissions
from tests.prepared_queries import add_missing_rows, all_queries, arguments_for, situations

BATCHES = 9
CALLS_IN_A_BATCH = 20
LEAST_SAVING_MS = 0.1
MOST_CALLERS_SHOWN = 4


def measure(players, rounds, seed):
    club = BenchClub(players, rounds, seed)
    settle_database()
    # Each person is tried on every page, including those that refuse him.
    logging.getLogger("django.request").setLevel(logging.ERROR)
    callers = EverydayCallers(club).find()
    add_missing_rows(club.campaign)
    known = situations(club.campaign)
    # A query that locks its rows needs a transaction.
    with transaction.atomic():
        costs = {query: _cost_ms(query, known) for query in all_queries()}

    print(f"\n{connection.display_name}. Median ms of this process's CPU time for one call.\n")
    print(f"{'':50} {'plain':>6} {'prepared':>8} {'saved':>6} {'pays':>4}  everyday callers")
    for query, (plain, prepared) in costs.items():
        saved = plain - prepared
        pays = "yes" if saved >= LEAST_SAVING_MS and callers[query] else "NO"
        name = query.name.removeprefix("campaigns.")
        print(f"{name:50} {plain:6.2f} {prepared:8.2f} {saved:6.2f} {pays:>4}  {_listed(callers[query])}")


def _listed(labels):
    shown = ", ".join(sorted(labels, key=str.swapcase)[:MOST_CALLERS_SHOWN])
    others = len(labels) - MOST_CALLERS_SHOWN
    return f"{shown} and {others} more" if others > 0 else shown


def _cost_ms(query, known):
    """The plain queryset's time and the prepared query's. They are timed in turns, so both meet the same noise."""
    cases = arguments_for(query, known)
    arguments = next((case for case in cases if query(*case)), cases[0])
    plain = []
    prepared = []
    for _ in range(BATCHES):
        plain.append(_batch_ms(lambda: list(query.build(*arguments))))
        prepared.append(_batch_ms(lambda: query(*arguments)))
    return statistics.median(plain), statistics.median(prepared)


def _batch_ms(call):
    began = time.process_time()
    for _ in range(CALLS_IN_A_BATCH):
        call()
    return (time.process_time() - began) * 1000 / CALLS_IN_A_BATCH


class EverydayCallers:
    """Loads each everyday page as each of a club's people, presses its buttons, and notes the queries that run."""

    def __init__(self, club):
        self.club = club
        self.callers = defaultdict(set)

    def find(self):
        """The labels of the requests that call each query."""
        for scene in self.club.scenes:
            for route, url in scene.addresses.items():
                if EVERYDAY.match(route):
                    self._visit(scene, route, url)
            if scene.name == "revealed":
                self._tap(scene, scene.addresses["table_sync"])
        return self.callers

    def _visit(self, scene, route, url):
        client = signed_in(scene)
        # As on the first view after a change, when no part of the page is cached.
        caches["template_fragments"].clear()
        with self._noting(route):
            page = client.get(url)
        if page.status_code == 200 and url.startswith("/c/"):
            self._press_buttons(scene, url, page.text)

    def _press_buttons(self, scene, url, html):
        """Each on a fresh copy of the club and in a fresh browser, since a press may change either."""
        pressed = set()
        for position, form in enumerate(submissions(html, url)):
            route = resolve(urlsplit(form.url).path).url_name
            button = (route, form.data.get("do", "").partition(" ")[0])
            if form.method != "POST" or button in pressed or not form.url.startswith("/c/"):
                continue
            pressed.add(button)
            client = signed_in(scene)
            copy_url = url.replace(self.club.campaign.slug, self.club.copy().slug)
            copy_form = submissions(client.get(copy_url).text, copy_url)[position]
            with self._noting(f"POST {route}"):
                client.post(copy_form.url, copy_form.data)

    def _tap(self, scene, url):
        client = signed_in(scene)
        copy_url = url.replace(self.club.campaign.slug, self.club.copy().slug)
        with self._noting("POST table_sync"):
            client.post(copy_url, {"press": urlencode({"do": "mark turn 9", "key": "benchmark"})})

    @contextmanager
    def _noting(self, label):
        run = PreparedQuery.__call__

        def note_and_run(query, *arguments):
            self.callers[query].add(label)
            return run(query, *arguments)

        with patch.object(PreparedQuery, "__call__", note_and_run):
            yield
