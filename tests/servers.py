"""Running the real `dob` command from tests."""

import contextlib
import os
import secrets
import shutil
import signal
import socket
import ssl
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import quote

import httpx
import psutil
import psycopg
import pytest
from django.conf import settings
from django.db import connection
from django.test import Client

ROOT = Path(__file__).parent.parent
DOB = [sys.executable, str(ROOT / "manage.py")]
# Shared, because each client would otherwise load the system's certificates anew.
_TLS = ssl.create_default_context()
# Without bytecode, each of some hundreds of commands would compile the source again.
_NOT_INHERITED = ("DOB_", "DATABASE_URL", "DJANGO_", "PYTHONDONTWRITEBYTECODE")


def missing(reason):
    """Skip for want of a program, except in CI, which must have them all."""
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


def daemon_program(name):
    """Debian keeps these off an ordinary user's PATH."""
    return shutil.which(name, path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin") or missing(f"No {name} on PATH.")


def postgres_admin():
    """A connection from which to make, bar and drop databases."""
    return psycopg.connect(database_url("postgres"), autocommit=True)


@contextlib.contextmanager
def new_site(data_dir):
    """The environment of a site that has never been started, on the same kind of database as the tests."""
    if connection.vendor == "sqlite":
        yield environment(data_dir)
        return
    name = f"new_{secrets.token_hex(4)}"
    with postgres_admin() as admin:
        admin.execute(f"CREATE DATABASE {name}")
        yield environment(data_dir, DATABASE_URL=database_url(name))
        admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


def environment(data_dir, **extra):
    """A site of its own in `data_dir`, on SQLite unless DATABASE_URL is given."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith(_NOT_INHERITED)}
    return kept | {"DOB_DATA_DIR": str(data_dir)} | extra


def database_url(name):
    db = connection.settings_dict
    if connection.vendor == "sqlite":
        return f"sqlite:///{name}"
    return f"postgres://{quote(db['USER'])}:{quote(db['PASSWORD'])}@{quote(db['HOST'], '')}:{db['PORT']}/{name}"


def shared_environment(**extra):
    """The site that the test itself sees: the same database and the same key."""
    return environment(settings.DATA_DIR, DATABASE_URL=database_url(connection.settings_dict["NAME"]), **extra)


def eventually(holds, seconds=60):
    """Wait for `holds()` to be true, and return what it gave."""
    give_up = time.monotonic() + seconds
    while not (found := holds()):
        assert time.monotonic() < give_up, "It did not happen in time."
        time.sleep(0.05)
    return found


def session_of(user):
    """The cookie of a new session in which he is signed in."""
    client = Client()
    client.force_login(user)
    return client.cookies["sessionid"].value


def visitor(url, user=None):
    """An HTTP client of a real server, signed in as `user`, that passes the CSRF check."""
    token = secrets.token_hex(16)
    cookies = {"csrftoken": token}
    if user:
        cookies["sessionid"] = session_of(user)
    headers = {"X-CSRFToken": token, "Cookie": "; ".join(f"{name}={value}" for name, value in cookies.items())}
    return httpx.Client(base_url=url, headers=headers, timeout=60, trust_env=False, verify=_TLS)


def dob(env, *arguments, **options):
    return subprocess.run([*DOB, *map(str, arguments)], env=env, capture_output=True, timeout=300, **options)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def _heed_signals():
    """A server would otherwise inherit the deafness of a test run under nohup or in the background."""
    for number in (signal.SIGHUP, signal.SIGINT):
        signal.signal(number, signal.SIG_DFL)


_HEED_SIGNALS = _heed_signals if os.name == "posix" else None


class Server:
    """`dob serve` on a free loopback port. What it prints goes to `log`."""

    def __init__(self, env, *arguments, port=None, program=DOB):
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = Path(env["DOB_DATA_DIR"]) / f"server-{self.port}.log"
        self.log.parent.mkdir(parents=True, exist_ok=True)
        with self.log.open("ab") as log:
            command = [*program, "serve", "--port", str(self.port), *arguments]
            self.process = psutil.Popen(
                command, preexec_fn=_HEED_SIGNALS, env=env, cwd=self.log.parent, stdout=log, stderr=log
            )

    def __enter__(self):
        give_up = time.monotonic() + 120
        with httpx.Client(base_url=self.url, trust_env=False, verify=_TLS) as client:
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
