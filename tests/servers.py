"""Running the real `dob` command from tests."""

import contextlib
import os
import socket
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import quote

import httpx
import psutil
import pytest
from django.conf import settings
from django.db import connection

ROOT = Path(__file__).parent.parent
DOB = [sys.executable, str(ROOT / "manage.py")]


def missing(reason):
    """Skip for want of a program, except in CI, which must have them all."""
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


def environment(data_dir, **extra):
    """A site of its own in `data_dir`, on SQLite unless DATABASE_URL is given."""
    kept = {k: v for k, v in os.environ.items() if not k.startswith(("DOB_", "DATABASE_URL", "DJANGO_"))}
    return kept | {"DOB_DATA_DIR": str(data_dir)} | extra


def shared_environment(**extra):
    """The site that the test itself sees: the same database and the same key."""
    db = connection.settings_dict
    url = f"sqlite:///{db['NAME']}"
    if connection.vendor == "postgresql":
        url = (
            f"postgres://{quote(db['USER'])}:{quote(db['PASSWORD'])}@{quote(db['HOST'], '')}:{db['PORT']}/{db['NAME']}"
        )
    return environment(settings.DATA_DIR, DATABASE_URL=url, **extra)


def dob(env, *arguments, **options):
    return subprocess.run([*DOB, *map(str, arguments)], env=env, capture_output=True, timeout=300, **options)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    """`dob serve` on a free loopback port. What it prints goes to `log`."""

    def __init__(self, env, *arguments, port=None):
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = Path(env["DOB_DATA_DIR"]) / f"server-{self.port}.log"
        self.log.parent.mkdir(parents=True, exist_ok=True)
        with self.log.open("ab") as log:
            command = [*DOB, "serve", "--port", str(self.port), *arguments]
            self.process = psutil.Popen(command, env=env, stdout=log, stderr=log)

    def __enter__(self):
        give_up = time.monotonic() + 120
        with httpx.Client(base_url=self.url, trust_env=False) as client:
            while time.monotonic() < give_up and self.process.poll() is None:
                with contextlib.suppress(httpx.TransportError):
                    if client.get("/healthz").status_code == 200:
                        return self
                time.sleep(0.05)
        self.kill()
        raise RuntimeError(f"The server did not start:\n{self.log.read_text()}")

    def kill(self):
        """SIGKILL the server and its workers."""
        with contextlib.suppress(psutil.NoSuchProcess):
            family = [self.process, *self.process.children(recursive=True)]
            for process in family:
                with contextlib.suppress(psutil.NoSuchProcess):
                    process.kill()
        self.process.wait()

    def __exit__(self, *_):
        self.kill()
