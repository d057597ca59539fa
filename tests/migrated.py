"""A SQLite database that is migrated once, and kept from run to run until a migration changes."""

import hashlib
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from django.db.migrations.loader import MigrationLoader

from tests.servers import dob, environment


def migrated_database(folder):
    kept = folder / f"{_digest_of_migrations()}.sqlite3"
    if not kept.exists():
        with TemporaryDirectory(dir=folder) as scratch:
            # Any command that reads the database begins by making it.
            dob(environment(scratch), "audit", check=True)
            (Path(scratch) / "dob.sqlite3").replace(kept)
    return kept


def _digest_of_migrations():
    digest = hashlib.sha256()
    for key, migration in sorted(MigrationLoader(None).disk_migrations.items()):
        digest.update(f"{key}".encode() + Path(sys.modules[migration.__module__].__file__).read_bytes())
    return digest.hexdigest()
