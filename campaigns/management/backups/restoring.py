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

from campaigns.management.backups.archive import (
    BackupTable,
    Manifest,
    from_newer_release,
    models_at,
    opened,
    rows_at_once,
    table_file,
    unknown_migrations,
)
from campaigns.management.database import changing_tables, holds_data, migrate


def restore(path: Path, *, overwrite: bool) -> Manifest:
    with opened(path) as (archive, manifest):
        if ahead := unknown_migrations(MigrationLoader(None), manifest.migrations):
            raise from_newer_release(path, f"the migration {ahead[0]}")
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
    """Drop only dob's tables, including any that a later release added, since a restore may undo an upgrade."""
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


def _insert_statement(table: str, columns: list[str]) -> str:
    quote = connection.ops.quote_name
    names = ", ".join(quote(column) for column in columns)
    placeholders = ", ".join("%s" for _ in columns)
    return f"INSERT INTO {quote(table)} ({names}) VALUES ({placeholders})"


def _database_values(fields: list[Any], row: list[Any], database: Any) -> list[Any]:
    return [field.get_db_prep_save(field.to_python(value), database) for field, value in zip(fields, row, strict=True)]


def _load(archive: ZipFile, name: str, table: BackupTable, model: Any) -> None:
    by_column = {field.column: field for field in model._meta.local_concrete_fields}
    fields = [by_column[column] for column in table.columns]
    database = transaction.get_connection()
    insert = _insert_statement(name, table.columns)
    with archive.open(table_file(name)) as lines, database.cursor() as cursor:
        rows = (_database_values(fields, json.loads(line), database) for line in lines)
        while batch := list(islice(rows, rows_at_once(model))):
            cursor.executemany(insert, batch)
    if model._base_manager.count() != table.rows:
        raise ValueError(f"the table {name} should have {table.rows} rows")
