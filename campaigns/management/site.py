"""Making a data folder ready for use."""

import hashlib
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.loader import MigrationLoader

# django-htmx also ships sources, extensions and the next major version, none of which a page loads.
_UNUSED_STATIC = ["ext", "htmax-*", "htmx-4*", "htmx-2.js", "account"]
# "dob" in ASCII.
_ADVISORY_LOCK = 0x646F62


@contextmanager
def alone() -> Iterator[None]:
    """Take turns with every other command that is setting up this folder or this database."""
    # An empty SQLite file is a lock on every system, and one that a killed process lets go of.
    with closing(sqlite3.connect(settings.DATA_DIR / "setup.lock", timeout=3600)) as lock:
        lock.execute("BEGIN IMMEDIATE")
        _advise("pg_advisory_lock")
        try:
            yield
        finally:
            _advise("pg_advisory_unlock")


def _advise(function: str) -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {function}(%s)", [_ADVISORY_LOCK])


def prepare_database() -> None:
    """Bring the database up to date. Every command of ours that reads it begins here."""
    try:
        tables = connection.introspection.table_names()
    except DatabaseError as error:
        raise CommandError(f"The database cannot be opened: {error}") from error
    if _is_behind() or settings.CACHES["default"]["LOCATION"] not in tables:
        with alone():
            if _is_behind():
                _keep_copy()
                call_command("migrate", interactive=False, verbosity=0)
            call_command("createcachetable", verbosity=0)


def _is_behind() -> bool:
    loader = MigrationLoader(connection)
    applied, known = set(loader.applied_migrations), set(loader.disk_migrations)
    if any(app == "campaigns" for app, _ in applied - known):
        raise CommandError("A newer version of dob has used this database. Install that one, or restore a backup.")
    return not applied.issuperset(loader.graph.nodes)


def _keep_copy() -> None:
    if connection.vendor == "sqlite" and connection.introspection.table_names():
        copy = settings.DATA_DIR / f"before-upgrade-{datetime.now(UTC):%Y%m%d-%H%M%S}.sqlite3"
        with closing(sqlite3.connect(copy)) as target:
            connection.connection.backup(target)
        print(f"Upgrading the database. A copy of it as it was is in {copy}", file=sys.stderr)


def prepare_static_files() -> None:
    """Collect, hash and compress the static files if they have changed."""
    digest = hashlib.sha256()
    for name, storage in sorted((found for f in get_finders() for found in f.list(_UNUSED_STATIC)), key=lambda f: f[0]):
        digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    marker = settings.DATA_DIR / "static" / ".collected"
    if not marker.exists() or marker.read_text("ascii") != digest.hexdigest():
        # Cleared first, because Django goes by dates, and an installed file may be older than its stale copy.
        call_command("collectstatic", interactive=False, verbosity=0, clear=True, ignore_patterns=_UNUSED_STATIC)
        marker.write_text(digest.hexdigest(), "ascii")
