"""Restoring a backup: rebuild the tables as they were, load them, and migrate forward, all in one transaction."""

import json
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from django.core.exceptions import ValidationError
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import Error, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from campaigns.management.backups.archive import BackupTable, Manifest, member, models_at, newer, opened, unknown
from campaigns.management.site import changing_tables, holds_data, migrate

_BATCH = 2000


def restore(path: Path, *, overwrite: bool) -> Manifest:
    with opened(path) as (archive, manifest):
        if ahead := unknown(MigrationLoader(None), manifest.migrations):
            raise newer(path, f"the migration {ahead[0]}")
        try:
            with changing_tables():
                if not overwrite and holds_data():
                    raise CommandError(
                        "This site already has accounts or campaigns. To replace them all, add --overwrite."
                    )
                _drop_tables()
                _rebuild(archive, manifest)
                migrate()
        except (Error, ValidationError, KeyError, TypeError, ValueError) as error:
            raise CommandError(f"{path} could not be loaded ({error!r}). Nothing was changed.") from error
    return manifest


def _drop_tables() -> None:
    """Ours alone, with any that a later release added, as when an upgrade is being undone."""
    known = {*connection.introspection.django_table_names(), "django_migrations"}
    with connection.schema_editor() as editor:
        for table in connection.introspection.table_names():
            if table in known or table.startswith("campaigns_"):
                editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})


def _rebuild(archive: ZipFile, manifest: Manifest) -> None:
    executor = MigrationExecutor(connection)
    executor.migrate(manifest.migrations)
    models = models_at(executor.loader, manifest.migrations)
    if models.keys() != manifest.tables.keys():
        raise ValueError("its tables are not those of its migrations")
    # Whatever rows the migrations themselves wrote, the backup has too.
    _execute(connection.ops.sql_flush(no_style(), list(models)))
    if connection.vendor == "postgresql":
        # Tables are loaded in no particular order, and migrating has made some foreign keys immediate.
        _execute(["SET CONSTRAINTS ALL DEFERRED"])
    for name, model in models.items():
        _load(archive, name, manifest.tables[name], model)
    connection.check_constraints()
    _execute(connection.ops.sequence_reset_sql(no_style(), list(models.values())))


def _execute(statements: list[str]) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)


def _load(archive: ZipFile, name: str, table: BackupTable, model: Any) -> None:
    by_column = {field.column: field for field in model._meta.local_concrete_fields}
    fields, quote, database = (
        [by_column[c] for c in table.columns],
        connection.ops.quote_name,
        transaction.get_connection(),
    )
    columns, places = ", ".join(quote(field.column) for field in fields), ", ".join(["%s"] * len(fields))
    with archive.open(member(name)) as lines, database.cursor() as cursor:
        rows = (
            [
                f.get_db_prep_save(f.to_python(value), database)
                for f, value in zip(fields, json.loads(line), strict=True)
            ]
            for line in lines
        )
        while batch := list(islice(rows, _BATCH)):
            cursor.executemany(f"INSERT INTO {quote(name)} ({columns}) VALUES ({places})", batch)
    if model._base_manager.count() != table.rows:
        raise ValueError(f"the table {name} should have {table.rows} rows")
