"""Making the database ready for use."""

import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, call_command
from django.core.management.commands.migrate import Command as MigrateCommand
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections, transaction
from django.db.migrations.loader import MigrationLoader

from campaigns.models import Campaign, User
from campaigns.queries import disk

# "dob" in ASCII.
_ADVISORY_LOCK = 0x646F62


@contextmanager
def setup_lock() -> Iterator[None]:
    """Take turns with every other command that is setting up this folder or this database."""
    # An empty SQLite file is a lock on every system, and one that a killed process lets go of.
    with closing(sqlite3.connect(settings.DATA_DIR / "setup.lock", timeout=3600)) as lock:
        lock.execute("BEGIN IMMEDIATE")
        with _advisory_lock() if connection.vendor == "postgresql" else nullcontext():
            yield


@contextmanager
def _advisory_lock() -> Iterator[None]:
    """Held by a transaction on a connection of its own. PgBouncer would pass a session's lock to someone else."""
    with closing(connections.create_connection(DEFAULT_DB_ALIAS)) as holder, holder.cursor() as cursor:
        cursor.execute("BEGIN")
        try:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_ADVISORY_LOCK])
            yield
        finally:
            cursor.execute("ROLLBACK")


def holds_data() -> bool:
    """Whether there is any account or campaign. Asking makes no database, and needs no column of this release."""
    if connection.vendor == "sqlite" and not Path(connection.settings_dict["NAME"]).exists():
        return False
    tables = connection.introspection.table_names()
    return any(model._meta.db_table in tables and model._base_manager.exists() for model in (User, Campaign))


def prepare_database() -> None:
    """Bring the database up to date. Every command of ours that reads it begins here."""
    try:
        tables = connection.introspection.table_names()
    except DatabaseError as error:
        if disk.was_full(error):
            raise
        raise CommandError(f"The database cannot be opened: {error}") from error
    if _is_behind() or settings.CACHES["default"]["LOCATION"] not in tables:
        with setup_lock():
            if _is_behind():
                _keep_copy()
                migrate()
            call_command("createcachetable", verbosity=0)


def migrate() -> None:
    """All or nothing. Django commits a migration and then records it, and cannot recover from a failure in between."""
    with changing_tables():
        call_command(_MigrateInOneTransaction(), interactive=False, verbosity=0)


class _MigrateInOneTransaction(MigrateCommand):
    def migration_progress_callback(self, action: str, migration: Any = None, fake: bool = False) -> None:
        # PostgreSQL alters no table while checks are pending on rows that an earlier migration changed.
        if action == "apply_success" and connection.vendor == "postgresql":
            connection.check_constraints()


@contextmanager
def changing_tables() -> Iterator[None]:
    """One transaction. SQLite changes tables only with its foreign keys off, and turns them off only outside one."""
    with connection.constraint_checks_disabled(), transaction.atomic():
        yield


def _is_behind() -> bool:
    loader = MigrationLoader(connection)
    applied = set(loader.applied_migrations)
    known = set(loader.disk_migrations)
    if any(app == "campaigns" for app, _ in applied - known):
        raise CommandError("A newer version of dob has used this database. Install that one, or restore a backup.")
    return not applied.issuperset(loader.graph.nodes)


def _keep_copy() -> None:
    if connection.vendor == "sqlite" and connection.introspection.table_names():
        copy = settings.DATA_DIR / f"before-upgrade-{datetime.now(UTC):%Y%m%d-%H%M%S}.sqlite3"
        try:
            with closing(sqlite3.connect(copy)) as target:
                connection.connection.backup(target)
        except sqlite3.Error:
            copy.unlink(missing_ok=True)
            raise
        print(f"Upgrading the database. A copy of it as it was is in {copy}", file=sys.stderr)
