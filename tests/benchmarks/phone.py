"""A duel on a slow phone with a slow link: each tap's round trips, and how soon it shows that it was felt."""

import os
import statistics
from collections import defaultdict
from math import inf

from playwright.sync_api import expect, sync_playwright

from tests.browser import network, steps
from tests.browser.conftest import PHONE, QUIET, chromium_path
from tests.cast import Club
from tests.servers import Server, session_of, shared_environment

DELAY_MS = 400
CPU_SLOWDOWN = 4
DUELS = 5
# Logs the time from a tap to the end of the first frame that shows it.
WATCH = """addEventListener("click", ({ target, timeStamp }) => {
  if (!target.closest("a, button")) return;
  const shows = () => document.querySelector("[data-busy]") || target.closest("a")?.getAnimations().length;
  const log = () => console.log("felt", performance.now() - timeStamp);
  const look = () => (shows() ? setTimeout(log) : requestAnimationFrame(look));
  requestAnimationFrame(look);
}, true)"""


class SlowPhone:
    """It adds the round trips and the milliseconds of each tap to `samples`, under the tap's name."""

    def __init__(self, browser, url, user, samples):
        self.samples = samples
        context = browser.new_context(base_url=url, viewport=PHONE)
        context.add_cookies([{"name": "sessionid", "value": session_of(user), "url": url}])
        context.add_init_script(WATCH)
        self.page = context.new_page()
        self.trips = network.round_trips(self.page)
        self.felt = []
        self.page.on("console", self._note)
        network.slow(self.page, DELAY_MS)
        context.new_cdp_session(self.page).send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})

    def _note(self, message):
        if message.text.startswith("felt"):
            self.felt.append(float(message.text.split()[1]))

    def tap(self, name, role="button"):
        self.trips.clear()
        self.felt.clear()
        steps.press(self.page, name, role)
        self.samples[name].append((len(self.trips), self.felt[0] if self.felt else inf))


def play_duel(browser, url, samples):
    club = Club()
    battle = club.arrange(club.ann, club.bob)
    ann = SlowPhone(browser, url, club.ann.user, samples)
    ann.page.goto("/")
    ann.tap("Go to the battle", "link")
    for button in ("Roll the levy", "Choose raid", "Fill for me", "Seal orders"):
        ann.tap(button)

    club.seal(battle, 1)
    ann.page.get_by_role("link", name="Report the result").wait_for()
    ann.tap("Report the result", "link")
    steps.fill_result(ann.page, "Amaury", "Bleddyn")
    expect(ann.page.locator("[data-stale]")).to_have_count(0)
    ann.tap("Send the report")
    ann.page.context.close()

    bob = SlowPhone(browser, url, club.bob.user, samples)
    bob.page.goto(battle.get_absolute_url())
    bob.tap("Confirm the result")
    bob.page.context.close()


def measure():
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
    samples = defaultdict(list)
    with Server(shared_environment()) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path(playwright), args=QUIET)
        for _ in range(DUELS):
            play_duel(browser, server.url, samples)
    print(f"{'Tap':24} {'Round trips':11} {'Felt after':>10} {'At worst':>10}")
    for name, taps in samples.items():
        trips, felt = zip(*taps, strict=True)
        print(f"{name:24} {max(trips):11} {statistics.median(felt):7.0f} ms {max(felt):7.0f} ms")
