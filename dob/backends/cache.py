"""The cache in the database, which holds the rate limits."""

from collections.abc import Callable
from typing import Any

from django.core.cache.backends import db
from django.db import OperationalError, connection, transaction


class DatabaseCache(db.DatabaseCache):
    """Raises when a write fails. Django's own hides it, so allauth would report a full disk as too many attempts."""

    def add(self, *args: Any, **kwargs: Any) -> bool:
        failures: list[OperationalError] = []

        def note_failure(execute: Callable[..., Any], *statement: Any) -> Any:
            try:
                return execute(*statement)
            except OperationalError as error:
                failures.append(error)
                raise

        # With a transaction of our own, the commit too happens where Django cannot hide its failure.
        with transaction.atomic(savepoint=False), connection.execute_wrapper(note_failure):
            added = super().add(*args, **kwargs)
            if failures:
                raise failures[0]
        return added
