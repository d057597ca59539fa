"""SQLite, safe from the WAL-reset bug (sqlite.org/wal.html, section 11).

Before 3.51.3, a commit can be lost if it resets the write-ahead log just as another connection begins a checkpoint.
SQLite's automatic checkpoints run outside the write lock, so they are off, and ours run inside it. The one that SQLite
runs as the last connection closes has the whole database to itself.
"""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from django.db.backends.sqlite3 import base

# About where SQLite itself would begin a checkpoint.
MOST_LOG_BYTES = 4 * 1024 * 1024


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection = super().get_new_connection(conn_params)
        connection.execute("PRAGMA wal_autocheckpoint=0")
        # SQLite truncates the log to this size when it resets it, so a longer file always has pages to checkpoint.
        connection.execute(f"PRAGMA journal_size_limit={MOST_LOG_BYTES}")
        return connection

    def commit(self) -> None:
        super().commit()
        # The commit stands. If someone else is writing, or the disk is full, a later one does the checkpoint.
        with suppress(OSError, sqlite3.OperationalError):
            if Path(f"{self.settings_dict['NAME']}-wal").stat().st_size > MOST_LOG_BYTES:
                self._checkpoint()

    def _checkpoint(self) -> None:
        """A passive checkpoint waits for no reader, so writers wait only for the copying."""
        with closing(sqlite3.connect(self.settings_dict["NAME"], timeout=0)) as write_lock:
            write_lock.execute("BEGIN IMMEDIATE")
            self.connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
