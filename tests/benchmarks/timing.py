"""Timing requests over HTTP, with a client thin enough not to hide the server."""

import gzip
import statistics
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from urllib.parse import urlencode

import psutil
from django.test import Client

from tests.servers import ROOT, eventually, free_port, shared_environment

CSRF = "b" * 32


@dataclass
class Answer:
    status: int
    headers: object
    sent: bytes
    seconds: float

    @property
    def text(self):
        return (gzip.decompress(self.sent) if self.headers["Content-Encoding"] == "gzip" else self.sent).decode()

    @property
    def html(self):
        """Empty if it is not a page."""
        return self.text if "html" in self.headers.get("Content-Type", "") else ""


class Browser:
    def __init__(self, port, user=None):
        self.user = user
        self.connection, self.client = HTTPConnection("127.0.0.1", port), Client()
        self.headers = {"Accept-Encoding": "gzip", "Cookie": f"csrftoken={CSRF}", "X-CSRFToken": CSRF}
        if user:
            self.client.force_login(user)
            self.headers["Cookie"] += f"; sessionid={self.client.cookies['sessionid'].value}"

    def send(self, url, data=None, **headers):
        body = data if isinstance(data, bytes | None) else urlencode(data).encode()
        kind = {} if body is None else {"Content-Type": "application/x-www-form-urlencoded"}
        for last_try in (False, True):
            began = time.perf_counter()
            try:
                self.connection.request("GET" if body is None else "POST", url, body, self.headers | kind | headers)
                response = self.connection.getresponse()
                return Answer(response.status, response.headers, response.read(), time.perf_counter() - began)
            except ConnectionError:  # The server closes a connection that has been idle.
                self.connection.close()
                if last_try:
                    raise
        return None

    def keep_cookies(self, answer):
        jar = SimpleCookie(self.headers["Cookie"])
        for cookie in answer.headers.get_all("Set-Cookie", []):
            jar.load(cookie)
        self.headers["Cookie"] = "; ".join(f"{name}={each.coded_value}" for name, each in jar.items() if each.value)
        self.headers["X-CSRFToken"] = jar["csrftoken"].value


@contextmanager
def floor_server():
    port = free_port()
    options = ["--interface", "wsgi", "--blocking-threads", "4", "--port", str(port), "--log-level", "error"]
    command = [sys.executable, "-m", "granian", *options, "tests.benchmarks.floor:application"]
    process, browser = (
        psutil.Popen(command, env=shared_environment(), cwd=ROOT, stdout=subprocess.DEVNULL),
        Browser(port),
    )

    def is_up():
        try:
            return browser.send("/").status == 200
        except ConnectionError:
            return False

    try:
        eventually(is_up)
        yield browser
    finally:
        for member in (*process.children(recursive=True), process):
            member.kill()


@dataclass
class Timing:
    """Samples of one thing, each taken beside samples of the floor, so that both meet the same noise."""

    floor: Browser
    seconds: list = field(default_factory=list)
    floors: list = field(default_factory=list)
    queries: int | None = None

    def add(self, seconds):
        self.seconds.append(seconds)
        # The first wakes the floor's process, and would flatter us.
        self.floors += [self.floor.send("/").seconds for _ in range(3)][1:]

    @property
    def ms(self):
        return statistics.median(self.seconds) * 1000

    @property
    def floor_ms(self):
        return statistics.median(self.floors) * 1000

    def __str__(self):
        return f"{self.ms:7.1f} {self.ms / self.floor_ms:6.1f}× {'' if self.queries is None else self.queries:>3}"
