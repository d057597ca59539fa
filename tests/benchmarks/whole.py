"""What is not one request: start-up, the first load, memory, imports and exports, and pairing."""

import re
import time
from pathlib import Path
from random import Random

from django.conf import settings
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from campaigns.rules import pairing
from tests.benchmarks.requests import EVERYDAY
from tests.benchmarks.timing import Browser
from tests.servers import Server, dob, environment, shared_environment


def timed(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def start_up():
    """To the first answer, on a new data folder and then on the same one."""
    env = environment(settings.DATA_DIR / "start-up")
    return [timed(lambda: Server(env).__enter__().kill()) for _ in range(2)]


def first_load(browser, url):
    """Compressed bytes of a page and all that it loads."""
    page = browser.send(url)
    files = set(re.findall(r'(?:href|src)="(/static/[^"]+)"', page.text))
    return len(page.sent) + sum(len(browser.send(file).sent) for file in files)


def worker_memory(server):
    return max(child.memory_info().rss for child in server.process.children(recursive=True))


def everyday_memory(run):
    """A fresh worker, once it has served each everyday page five times."""
    with Server(shared_environment()) as server:
        for label, (browser, url) in run.pages.items():
            fresh = Browser(server.port)
            for _ in range(5 if EVERYDAY.match(label) else 0):
                fresh.send(url, **browser.headers)
        return worker_memory(server)


def export_and_import(club, port):
    """Seconds for `dob export`, `dob import` and an upload, and the size of the file."""
    env, file = shared_environment(), Path(settings.DATA_DIR) / "export.json"
    exporting = timed(lambda: file.write_bytes(dob(env, "export", club.campaign.slug, check=True).stdout))
    importing = timed(lambda: dob(env, "import", file, check=True))
    with file.open("rb") as upload:
        body = encode_multipart(BOUNDARY, {"file": upload})
    answer = Browser(port, club.scenes[0].user).send("/import/", body, **{"Content-Type": MULTIPART_CONTENT})
    assert answer.status == 302, answer.text
    return exporting, importing, answer.seconds, file.stat().st_size


def pair_two_hundred():
    chance = Random(7)
    entrants = [pairing.Entrant(seat, chance.randint(3, 6), chance.randrange(200)) for seat in range(200)]
    return {method: timed(lambda method=method: pairing.pair(method, entrants, chance)) for method in pairing.METHODS}
