"""Reading many tables as they were at one instant, without holding up those who write."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection, transaction


@contextmanager
def snapshot() -> Iterator[None]:
    """Every query inside sees the same state. Within a transaction already open, that one's view is kept."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
    else:
        with _without_the_write_lock(connection), transaction.atomic():
            yield


@contextmanager
def _without_the_write_lock(sqlite: Any) -> Iterator[None]:
    """Our SQLite transactions take the write lock as they begin. One that only reads need not."""
    sqlite.ensure_connection()
    usual_mode = sqlite.transaction_mode
    sqlite.transaction_mode = "DEFERRED"
    try:
        yield
    finally:
        sqlite.transaction_mode = usual_mode
