"""PostgreSQL, which may be behind PgBouncer, and may stop answering without hanging up."""

import threading
from typing import Any

import psycopg
from django.conf import settings
from django.db.backends.postgresql import base
from psycopg.pq import TransactionStatus

CHECK_SECONDS = 3


class Connection(psycopg.Connection[Any]):
    """Times out by itself, since a frozen server enforces no `statement_timeout` and still answers keepalives."""

    is_checking = False

    def execute(self, query: Any, *args: Any, **kwargs: Any) -> Any:
        # The pool checks a connection with an empty query.
        self.is_checking = query == ""
        try:
            return super().execute(query, *args, **kwargs)
        finally:
            self.is_checking = False

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        if timeout is None:
            timeout = CHECK_SECONDS if self.is_checking else settings.QUERY_TIMEOUT
        try:
            return super().wait(gen, interval, timeout)
        except psycopg.OperationalError:
            if self.pgconn.transaction_status == TransactionStatus.ACTIVE:
                self.pgconn.finish()
            raise


class DatabaseWrapper(base.DatabaseWrapper):
    # Both are shared by the threads of a process.
    is_down = threading.Event()
    retrying = threading.Lock()

    def get_connection_params(self) -> dict[str, Any]:
        if pool := self.settings_dict["OPTIONS"].get("pool"):
            pool["connection_class"] = Connection
        return super().get_connection_params()

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """While the database is down one thread waits for it, and the rest fail at once, so no queue builds up."""
        if not self.is_down.is_set():
            return self._connect(conn_params)
        if not self.retrying.acquire(timeout=0.1):
            raise psycopg.OperationalError("The database is not answering.")
        try:
            return self._connect(conn_params)
        finally:
            self.retrying.release()

    def _connect(self, conn_params: dict[str, Any]) -> Any:
        try:
            connection = super().get_new_connection(conn_params)
        except psycopg.OperationalError:
            self.is_down.set()
            raise
        self.is_down.clear()
        return connection

    def chunked_cursor(self) -> Any:
        """Outside a transaction, PgBouncer may send the next fetch to a session that has no such cursor."""
        return super().chunked_cursor() if self.in_atomic_block else self.cursor()
