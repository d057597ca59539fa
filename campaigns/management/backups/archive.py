"""The backup file: a ZIP archive of a manifest and, for each table, one JSON array to a line."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal
from zipfile import BadZipFile, ZipFile

from django.core.management import CommandError
from django.db.migrations.loader import MigrationLoader
from django.db.models import BinaryField
from pydantic import BaseModel, Field

from campaigns.management.arguments import unreadable
from campaigns.rules.words import counted

MANIFEST = "dob-backup.json"
VERSION = 1
Migration = tuple[str, str]


class Heading(BaseModel):
    """The part of the manifest that no later version may change."""

    format: Literal["dob-backup"] = "dob-backup"
    version: int


class BackupTable(BaseModel):
    columns: list[str]
    rows: int


class Manifest(Heading):
    taken_at: str
    # The last migration applied in each app. It fixes the shape of the tables.
    migrations: list[Migration]
    secret_key: str = Field(min_length=1)
    tables: dict[str, BackupTable]


def table_file(table: str) -> str:
    return f"tables/{table}.jsonl"


def rows_at_once(model: Any) -> int:
    """Few of a table that holds pictures, so that a backup needs little memory."""
    return 4 if any(isinstance(field, BinaryField) for field in model._meta.local_concrete_fields) else 2000


def models_at(loader: MigrationLoader, migrations: list[Migration]) -> dict[str, Any]:
    """By table, the models as they were after these migrations."""
    models = loader.project_state(migrations).apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in models if model._meta.managed and not model._meta.proxy}


def unknown_migrations(loader: MigrationLoader, migrations: Any) -> list[str]:
    return sorted(f"{app}.{name}" for app, name in migrations if (app, name) not in loader.disk_migrations)


@contextmanager
def opened(path: Path) -> Iterator[tuple[ZipFile, Manifest]]:
    """A backup whose every byte has passed its checksum."""
    try:
        stream = path.open("rb")
    except OSError as error:
        raise unreadable(path, error) from error
    with stream:
        try:
            archive = ZipFile(stream)
            text = archive.read(MANIFEST)
            if Heading.model_validate_json(text).version > VERSION:
                raise from_newer_release(path, "its format")
            manifest = Manifest.model_validate_json(text)
            if spoiled := archive.testzip():
                raise CommandError(f"{path} is damaged: {spoiled} fails its checksum. Nothing was changed.")
        except (BadZipFile, zlib.error, EOFError, KeyError, OSError, RuntimeError, ValueError) as error:
            raise CommandError(
                f"{path} is not a dob backup, or is damaged or cut short. Nothing was changed."
            ) from error
        yield archive, manifest


def from_newer_release(path: Path, what: str) -> CommandError:
    return CommandError(f"{path} is from a newer release of dob: this one does not know {what}. Nothing was changed.")


def contents(manifest: Manifest) -> str:
    campaigns = manifest.tables["campaigns_campaign"].rows
    accounts = manifest.tables["campaigns_user"].rows
    return f"{counted(campaigns, 'campaign')} and {counted(accounts, 'account')}"
