"""How a restore knows that a server is running.

On this machine a server holds a lock, which ends with its process. A server on another machine, or behind PgBouncer,
is known by its pulse: a value in the database that it changes every few seconds.
"""

import secrets
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.cache import cache
from django.core.management import CommandError
from django.db import connection

PULSE_SECONDS = 2
_PULSE_KEY = "dob:pulse"
_RUNNING = "A server is running on this site. Stop every one, then restore. Nothing was changed."


@contextmanager
def serving() -> Iterator[None]:
    """Any number of servers may hold this at once."""
    with closing(_lock()) as lock:
        try:
            lock.execute("BEGIN")
            lock.execute("SELECT * FROM sqlite_master").fetchall()
        except sqlite3.OperationalError as error:
            raise CommandError("A backup is being restored. Start the server when that has finished.") from error
        yield


@contextmanager
def no_server() -> Iterator[None]:
    with closing(_lock()) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            raise CommandError(_RUNNING if error.sqlite_errorname == "SQLITE_BUSY" else str(error)) from error
        if connection.vendor == "postgresql" and _has_pulse():
            raise CommandError(_RUNNING)
        yield


def _lock() -> sqlite3.Connection:
    folder = Path(connection.settings_dict["NAME"]).parent if connection.vendor == "sqlite" else settings.DATA_DIR
    try:
        return sqlite3.connect(folder / "serving.lock", timeout=1)
    except sqlite3.OperationalError as error:
        raise CommandError(f"Cannot write in {folder}. Check DOB_DATA_DIR and DATABASE_URL.") from error


def pulse() -> None:
    cache.set(_PULSE_KEY, secrets.token_hex(8), timeout=3600)


def _has_pulse() -> bool:
    """Watches for a change, so that the machines' clocks need not agree."""
    if settings.CACHES["default"]["LOCATION"] not in connection.introspection.table_names():
        return False
    last = cache.get(_PULSE_KEY)
    give_up = time.monotonic() + 2.5 * PULSE_SECONDS
    while last and time.monotonic() < give_up:
        time.sleep(0.1)
        if cache.get(_PULSE_KEY) != last:
            return True
    return False
