"""`make bench ARGS=--limits`: the worst requests that we know, against the bar in docs/security.md."""

import json
import re
import statistics
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count
from random import Random

import psutil
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from campaigns.actions.battles import setup
from campaigns.actions.campaign.lifecycle import found_campaign
from campaigns.actions.campaign.settings import CampaignSettings
from campaigns.actions.history import posts
from campaigns.actions.seats import links, players
from campaigns.actions.warlords import editing
from campaigns.importers.toml_files import write_rules
from campaigns.models import Campaign, Seat
from campaigns.rules import pairing
from campaigns.rules.warlords import heraldry
from tests.benchmarks.clubs import settle_database
from tests.benchmarks.timing import Browser
from tests.cast import Club
from tests.limits import extremes
from tests.limits.long_campaign import long_export
from tests.servers import DOB, Server, shared_environment
from tests.trust.routes import urls

CAP_BYTES = 1_000_000_000
BAR_SECONDS = 2
BAR_MEGABYTES = 250
SLOW_SECONDS = 0.2
SLOW_PROSE = "[" * 200 + "abcdefg:" * 1200


class Gauge:
    """Times requests to a capped worker, and watches its memory and a bystander's reads and writes meanwhile."""

    def __init__(self, server, bystanders):
        self.port = server.port
        self.worker = max(server.process.children(recursive=True), key=lambda child: child.memory_info().rss)
        if hasattr(self.worker, "rlimit"):
            self.worker.rlimit(psutil.RLIMIT_DATA, (CAP_BYTES, CAP_BYTES))
        self.bystander = Browser(server.port, bystanders.olive.user)
        self.bystanders_url = bystanders.url
        self.news = count()
        self.peak_megabytes = 0

    def measure(self, label, work, *, may_be_long=False, shown_from=0):
        done = threading.Event()
        with ThreadPoolExecutor() as pool:
            memory = pool.submit(self._peak_megabytes, done)
            waited = pool.submit(self._longest_wait, done)
            cpu_before = sum(self.worker.cpu_times()[:2])
            began = time.perf_counter()
            try:
                status = work()
            finally:
                done.set()
            seconds = time.perf_counter() - began
        cpu = sum(self.worker.cpu_times()[:2]) - cpu_before
        slowest = max(waited.result(), 0 if may_be_long else seconds)
        verdict = "OVER" if slowest > BAR_SECONDS or memory.result() > BAR_MEGABYTES else ""
        figures = f"{seconds:7.2f} {cpu:7.2f} {memory.result():6.0f} {waited.result():8.2f}"
        self.peak_megabytes = max(self.peak_megabytes, memory.result())
        if seconds >= shown_from or verdict:
            print(f"{label:50} {status!s:>15} {figures} {verdict}", flush=True)

    def page(self, label, browser, url, data=None, **options):
        self.measure(label, lambda: browser.send(url, data).status, **options)

    def upload(self, label, browser, url, data, **options):
        body = encode_multipart(BOUNDARY, {"file": SimpleUploadedFile("file", data), "version": 1, "taking": "all"})
        self.measure(label, lambda: browser.send(url, body, **{"Content-Type": MULTIPART_CONTENT}).status, **options)

    def _peak_megabytes(self, done):
        peak = self.worker.memory_info().rss
        while not done.wait(0.02):
            peak = max(peak, self.worker.memory_info().rss)
        return max(peak, self.worker.memory_info().rss) / 1e6

    def _longest_wait(self, done):
        longest = 0
        while True:
            written = self.bystander.send(f"{self.bystanders_url}news/new/", {"text": f"News {next(self.news)}"})
            read = self.bystander.send(self.bystanders_url)
            assert (written.status, read.status) == (302, 200)
            longest = max(longest, written.seconds, read.seconds)
            if done.wait(0.5):
                return longest


def bad_files(gauge):
    club = Club(name="Files")
    browser = Browser(gauge.port, club.olive.user)
    for name, make in extremes.BLOATED_EXPORTS.items():
        gauge.upload(f"import: {name}", browser, "/import/", make())
    for name, make in extremes.BLOATED_RULES.items():
        gauge.upload(f"rules file: {name}", browser, f"{club.url}rules/upload/", make())
    largest = write_rules(extremes.largest_rules(), "Largest").encode()
    gauge.upload("rules file: the largest", browser, f"{club.url}rules/upload/", largest)


def prose(gauge):
    club = Club(name="Prose", public=True)
    browser = Browser(gauge.port, club.olive.user)
    for name, text in extremes.SWOLLEN_PROSE.items():
        gauge.page(f"post: {name}", browser, f"{club.url}news/new/", {"text": text, "preview": ""})
    for number in range(50):
        posts.post_news(by=club.olive, title="", text=f"{SLOW_PROSE} {number}")
    for page in ("news/", "feed.atom"):
        gauge.page(f"50 slow posts: {page}", browser, club.url + page)


def largest_rules(gauge):
    club = Club(name="Largest", rules=extremes.largest_rules())
    browser = Browser(gauge.port, club.olive.user)
    battle = setup.arrange_battle(by=club.olive, first=club.olive.seat, second=None, steward=club.ann.seat)
    fight = f"b/{battle.number}/"
    for page in ("rules/", "rules/edit/", "rules/edit/ranks/", "rules/domains/welsh/", "rules/rules.toml", fight):
        gauge.page(f"largest rules: {page}", browser, club.url + page)
    gauge.page("largest rules: a roll against the house", browser, f"{club.url}{fight}s/0/roll/", {})
    filling = {"stance": "raid", "do": "fill", "version": 0}
    gauge.page("largest rules: Fill", browser, f"{club.url}{fight}s/0/orders/", filling)


def crowd(gauge):
    organizer = found_campaign(
        user=links.guest_account(), settings=CampaignSettings("Crowd"), founder="Olive", plays=False
    )
    for seat in players.add_players(by=organizer, names=[f"Player {number}" for number in range(299)]):
        editing.create_warlord(by=organizer, seat=seat, name=seat.name, motivation="heroic", domain="welsh")
    browser = Browser(gauge.port, organizer.user)
    gauge.page("299 players: who is playing", browser, "/c/crowd/rounds/new/")
    ticked = {f"plays-{number}": "on" for number in range(2, 301)}
    for method in pairing.METHODS:
        form = ticked | {"number": 1, "step": "players", "do": "pairs", "method": method}
        gauge.page(f"299 players: pairing, {method}", browser, "/c/crowd/rounds/new/", form)
    chance = Random(1)
    taken = {heraldry._random_coat(chance).code for _ in range(30_000)}
    gauge.measure("arms, when all are taken", lambda: bool(heraldry.starting_arms(chance, taken)))


def large_import(gauge):
    data = long_export(players=120, rounds=1)
    rounds = 19_500_000 // len(json.dumps([json.loads(data)[table] for table in ("battles", "ledger", "chronicle")]))
    data = long_export(players=120, rounds=rounds)
    browser = Browser(gauge.port, links.guest_account())
    gauge.upload(f"import: {len(data) / 1e6:.0f} MB", browser, "/import/", data, may_be_long=True)
    if campaign := Campaign.objects.filter(slug="the-long-war").first():
        gauge.page("deleting it", browser, f"/c/{campaign.slug}/delete/", {"typed_name": campaign.name})


def long_campaign(gauge):
    file = settings.DATA_DIR / "long.json"
    file.write_bytes(long_export(players=120, rounds=100))
    run_import = psutil.Popen([*DOB, "import", file], env=shared_environment(), stdout=subprocess.DEVNULL).wait
    gauge.measure(f"6,000 battles: dob import, {file.stat().st_size / 1e6:.0f} MB", run_import, may_be_long=True)
    assert run_import() == 0
    settle_database()
    campaign = Campaign.objects.filter(name="The Long War").latest("pk")
    user = links.guest_account()
    Seat.objects.filter(campaign=campaign, number=1).update(user=user)
    browser = Browser(gauge.port, user)
    browse_long_campaign(gauge, browser, campaign)


def browse_long_campaign(gauge, browser, campaign):
    """Every page and download in one worker. Of the pages, only the slow ones are listed."""
    url = campaign.get_absolute_url()
    addresses = urls(campaign.slug, campaign.battles.get(number=1), {}, seat=1).values()
    pages = [address.removeprefix(url) for address in addresses if address.startswith(url)]
    for page in (*pages, "chronicle/?q=nothing", "w/1/?whole=1"):
        is_download = page.startswith("downloads/") and page != "downloads/"
        gauge.page(f"6,000 battles: /{page}", browser, url + page, may_be_long=is_download, shown_from=SLOW_SECONDS)
    void = {"reason": "Wrong.", "version": campaign.battles.get(number=1).stamp}
    gauge.page("6,000 battles: previewing a correction", browser, f"{url}b/1/void/", void)
    chronicle = f"{url}downloads/chronicle.html"
    downloads = [browser.send(chronicle) for _ in range(3)]
    assert {download.status for download in downloads} == {200}
    four = partial(_four_at_once, gauge.port, chronicle)
    gauge.measure("6,000 battles: four chronicles at once", four, may_be_long=True)
    seconds = statistics.median(download.seconds for download in downloads)
    print(f"Chronicle download at 6,000 battles: {seconds:.2f} s (median of 3, with no one else about)")
    print(f"Peak worker memory over every page and download at 6,000 battles: {gauge.peak_megabytes:.0f} MB")


def _four_at_once(port, url):
    with ThreadPoolExecutor(4) as pool:
        return " ".join(sorted(pool.map(lambda _: str(Browser(port).send(url).status), range(4))))


SCENES = (bad_files, prose, largest_rules, crowd, large_import, long_campaign)


def measure(options):
    """Each scene has a fresh worker, so that its memory is its own."""
    bystanders = Club(name="Bystanders")
    print(f"{'':50} {'status':>15} {'seconds':>7} {'CPU':>7} {'MB':>6} {'others':>8}")
    for scene in SCENES:
        if re.search(options.only, scene.__name__):
            with Server(shared_environment()) as server:
                scene(Gauge(server, bystanders))
