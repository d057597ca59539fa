"""Chromium, against a real `dob serve` on the test database."""

import os
import shutil
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.browser import timers
from tests.servers import Server, missing, session_of, shared_environment

PHONE = {"width": 360, "height": 740}
LAPTOP = {"width": 1280, "height": 800}
HEADLESS_SHELL = "chromium-headless-shell"
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-gpu",
]
# A page lives for a second or two, too short for more processes or an optimizing compiler to pay their way.
LEAN = [
    "--in-process-gpu",
    "--disable-software-rasterizer",
    "--disable-site-isolation-trials",
    "--process-per-site",
    "--js-flags=--single-threaded --no-opt --no-maglev",
]


def chromium_path(playwright):
    """The headless shell comes first, as it draws no window and so takes a third of the time."""
    names = (HEADLESS_SHELL, "chromium", "chromium-browser", "google-chrome")
    paths = [*filter(None, map(shutil.which, names)), playwright.chromium.executable_path]
    return next((path for path in paths if Path(path).exists()), None)


class Chromium:
    """Keeps the headless shell running from test to test.

    The full browser is closed after each, since it can wait for ever to close a context whose page is reloading.
    """

    def __init__(self, playwright, path):
        self.playwright = playwright
        self.path = path
        self.browser = None

    def open(self):
        if not (self.browser and self.browser.is_connected()):
            self.browser = self.playwright.chromium.launch(executable_path=self.path, args=QUIET + LEAN)
        return self.browser

    def clear(self):
        if Path(self.path).name == HEADLESS_SHELL:
            for context in self.browser.contexts:
                context.close()
        else:
            self.browser.close()


@pytest.fixture(scope="package")
def chromium():
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright runs an event loop in this thread, which Django would take for async code.
        patch.setitem(os.environ, "DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        path = chromium_path(playwright)
        if not path:
            missing("No Chromium: put it on PATH, or run `playwright install chromium`.")
        yield Chromium(playwright, path)


@pytest.fixture
def browser(chromium):
    yield chromium.open()
    chromium.clear()


class Host:
    """Keeps one server running from test to test. Two would both apply deadlines to the one database."""

    def __init__(self):
        self.running = ExitStack()
        self.asked = None

    def serve(self, port=None, **settings):
        if self.asked != (port, settings):
            self.running.close()
            self.server = self.running.enter_context(Server(shared_environment(**settings), port=port))
            self.asked = port, settings
        return self.server


@pytest.fixture(scope="package")
def host(chromium, django_db_setup):
    host = Host()
    with host.running:
        yield host


@pytest.fixture
def server(host):
    return host.serve()


@pytest.fixture
def device(transactional_db, server, browser):
    """Opens a page in a browser context of its own: `device()`, `device(user)`, `device(viewport=LAPTOP)`.

    A script error or a breach of the content security policy on any of them fails the test.
    """
    errors = []

    def open_page(user=None, **options):
        context = browser.new_context(**{"base_url": server.url, "viewport": PHONE} | options)
        context.set_default_timeout(20_000)
        context.add_init_script(path=timers.SCRIPT)
        if user:
            context.add_cookies([{"name": "sessionid", "value": session_of(user), "url": server.url}])
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda note: errors.append(note.text) if "Content Security Policy" in note.text else None)
        return page

    yield open_page
    assert not errors
