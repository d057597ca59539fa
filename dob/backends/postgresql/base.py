"""PostgreSQL, which may be behind PgBouncer, and may stop answering without hanging up."""

import threading
from typing import Any, Self

import psycopg
from django.conf import settings
from django.db.backends.postgresql import base
from psycopg.pq import TransactionStatus

CHECK_SECONDS = 3
# A statement with more values is sent as plain text.
# Its plan is not worth keeping, and the server binds 65,535 at most.
MOST_BOUND_VALUES = 1000
# Each connection keeps this many plans, the most recently used.
MOST_PREPARED = 200


class Connection(psycopg.Connection[Any]):
    """Times out by itself, since a frozen server enforces no `statement_timeout` and still answers keepalives."""

    is_checking = False

    @classmethod
    def connect(cls, *args: Any, **kwargs: Any) -> Self:
        """Planning a query takes longer than running it, so the server keeps the plan of any that is sent twice."""
        connection = super().connect(*args, **kwargs)
        if connection._is_direct():
            connection.prepare_threshold = 1
            connection.prepared_max = MOST_PREPARED
        return connection

    def _is_direct(self) -> bool:
        """A pooler greets its clients with a made-up process id. It shares out sessions, so none can keep a plan."""
        return self.execute("SELECT pg_backend_pid()").fetchone() == (self.info.backend_pid,)  # type: ignore[no-any-return]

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


class Cursor(base.ServerBindingCursor):  # type: ignore[name-defined, misc]
    def execute(self, query: Any, params: Any = None, **options: Any) -> Any:
        if params and len(params) > MOST_BOUND_VALUES:
            written_out = psycopg.ClientCursor(self.connection).mogrify(query, params)
            return super().execute(written_out, prepare=False)
        return super().execute(query, params, **options)


class DatabaseWrapper(base.DatabaseWrapper):
    # Both are shared by the threads of a process.
    is_down = threading.Event()
    retrying = threading.Lock()

    def get_connection_params(self) -> dict[str, Any]:
        if pool := self.settings_dict["OPTIONS"].get("pool"):
            pool["connection_class"] = Connection
        return super().get_connection_params() | {"cursor_factory": Cursor}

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
