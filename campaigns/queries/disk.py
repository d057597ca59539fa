"""Whether the database has room to write."""

import errno
import shutil
import sqlite3
import time
from pathlib import Path

from django.db import connection

# Less than this may not hold the next transaction.
LEAST_FREE_BYTES = 1024 * 1024
REMEMBERED_SECONDS = 30
_POSTGRESQL_DISK_FULL = "53100"
_last_refusal = float("-inf")


def is_full() -> bool:
    """SQLite's disk can be measured. Of PostgreSQL's we know only that it has lately refused a write."""
    if connection.vendor == "sqlite":
        return shutil.disk_usage(Path(connection.settings_dict["NAME"]).parent).free < LEAST_FREE_BYTES
    return time.monotonic() - _last_refusal < REMEMBERED_SECONDS


def note_refusal() -> None:
    """Remember that a write has just failed because the disk is full."""
    global _last_refusal
    _last_refusal = time.monotonic()


def was_full(error: BaseException | None) -> bool:
    """Whether a full disk caused this error, or any error that it wraps."""
    if error is None:
        return False
    return _says_full(error) or was_full(error.__cause__ or error.__context__)


def _says_full(error: BaseException) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
    if isinstance(error, sqlite3.Error):
        name = getattr(error, "sqlite_errorname", "")
        return name == "SQLITE_FULL" or (name.startswith(("SQLITE_IOERR", "SQLITE_CANTOPEN")) and is_full())
    return getattr(error, "sqlstate", None) == _POSTGRESQL_DISK_FULL
