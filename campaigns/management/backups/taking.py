"""Taking a backup."""

import json
import os
import tempfile
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile, is_zipfile

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection
from django.db.migrations.loader import MigrationLoader

from campaigns import ambient
from campaigns.management.backups.archive import (
    MANIFEST,
    VERSION,
    BackupTable,
    Manifest,
    Migration,
    models_at,
    rows_at_once,
    table_file,
    unknown_migrations,
)
from campaigns.management.database import holds_data
from campaigns.queries.snapshot import snapshot


def back_up(path: Path) -> Manifest:
    """Every table as it was at one instant. The database is not migrated first, so this can precede an upgrade."""
    _require_site()
    if path.exists() and not _may_replace(path):
        raise CommandError(f"{path} exists and is not a dob backup, so it was left alone.")
    with private_file(path) as stream, ZipFile(stream, "w", ZIP_DEFLATED) as archive, snapshot():
        loader = MigrationLoader(connection)
        migrations = _last_applied(loader)
        manifest = Manifest(
            version=VERSION,
            taken_at=f"{ambient.now():%Y-%m-%d %H:%M} UTC",
            migrations=migrations,
            secret_key=settings.SECRET_KEY,
            tables={name: _dump(archive, name, model) for name, model in models_at(loader, migrations).items()},
        )
        archive.writestr(MANIFEST, manifest.model_dump_json(indent=1))
    return manifest


def _require_site() -> None:
    """An empty site means a wrong setting, and a backup of it would pass for a good one."""
    try:
        if holds_data():
            return
    except DatabaseError as error:
        raise CommandError(f"The database cannot be opened: {error}") from error
    database = connection.settings_dict["NAME"]
    raise CommandError(f"There is no site to back up: {database} is empty. Check DOB_DATA_DIR and DATABASE_URL.")


def _may_replace(path: Path) -> bool:
    """Only an empty file or an earlier backup may be overwritten."""
    if not path.is_file():
        return False
    if not is_zipfile(path):
        return path.stat().st_size == 0
    with ZipFile(path) as archive:
        return MANIFEST in archive.namelist()


@contextmanager
def private_file(path: Path) -> Iterator[IO[bytes]]:
    """Write a file that only its owner can read. It takes the place of `path` once it is whole and on the disk."""
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(handle, "wb") as stream:
            yield stream
            stream.flush()
            os.fsync(handle)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


def _last_applied(loader: MigrationLoader) -> list[Migration]:
    """The latest migration of each app that the database has had."""
    applied = [(app, name) for app, name in loader.applied_migrations if app in loader.migrated_apps]
    if ahead := unknown_migrations(loader, applied):
        raise CommandError(f"The database is from a newer release of dob ({ahead[0]}). Back it up with that release.")
    latest = {}
    for app, newest in loader.graph.leaf_nodes():
        for other_app, name in loader.graph.forwards_plan((app, newest)):
            if other_app == app and (app, name) in loader.applied_migrations:
                latest[app] = name
    return list(latest.items())


def _dump(archive: ZipFile, name: str, model: Any) -> BackupTable:
    fields = model._meta.local_concrete_fields
    rows = model._base_manager.order_by("pk").values_list(*(field.attname for field in fields))
    encode = json.JSONEncoder(default=_as_text, separators=(",", ":")).encode
    count = 0
    with archive.open(table_file(name), "w", force_zip64=True) as stream:
        for row in rows.iterator(rows_at_once(model)):
            stream.write(f"{encode(row)}\n".encode())
            count += 1
    return BackupTable(columns=[field.column for field in fields], rows=count)


def _as_text(value: object) -> str:
    """Bytes are in Base64, which is how a `BinaryField` reads a string."""
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)
