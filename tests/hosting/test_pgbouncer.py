"""PostgreSQL behind a real PgBouncer in transaction mode, which can also be frozen without troubling other tests."""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from types import SimpleNamespace

import psutil
import pytest
from django.db import OperationalError, connection

from tests.servers import (
    Server,
    daemon_program,
    dob,
    eventually,
    free_port,
    is_listening,
    shared_environment,
    visitor,
)

pytestmark = [pytest.mark.drill, pytest.mark.postgresql, pytest.mark.django_db(transaction=True)]
CONFIGURATION = """
[databases]
dob = host={HOST} port={PORT} user={USER} password={PASSWORD} dbname={name}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
; Whatever a client leaves in a session is gone at once, and not only now and then.
server_reset_query_always = 1
"""


@pytest.fixture
def pgbouncer(fresh, tmp_path):
    program = daemon_program("pgbouncer")
    port = free_port()
    name = fresh["DATABASE_URL"].rpartition("/")[2]
    (tmp_path / "pgbouncer.ini").write_text(CONFIGURATION.format(port=port, name=name, **connection.settings_dict))
    as_user = ["--user", "nobody"] if os.geteuid() == 0 else []
    with psutil.Popen([program, "--quiet", *as_user, tmp_path / "pgbouncer.ini"]) as process:
        try:
            eventually(lambda: is_listening(port))
            yield SimpleNamespace(process=process, env=fresh | {"DATABASE_URL": f"postgres://dob@127.0.0.1:{port}/dob"})
        finally:
            process.kill()


def test_servers_start_together_and_work_through_it(pgbouncer, tmp_path):
    with ExitStack() as stack:
        folders = [{"DOB_DATA_DIR": str(tmp_path / name)} for name in ("one", "other")]
        servers = [stack.push(Server(pgbouncer.env | folder)) for folder in folders]
        for server in servers:
            server.__enter__()
        assert "no mismatch" in dob(pgbouncer.env, "audit", text=True).stdout


def test_a_site_is_restored_played_and_backed_up_through_it(club, pgbouncer, tmp_path):
    ann = visitor("", club.ann.user)
    dob(shared_environment(), "backup", tmp_path / "site.dob", check=True)
    dob(pgbouncer.env, "restore", tmp_path / "site.dob", check=True)
    with Server(pgbouncer.env) as server, ann:
        ann.base_url = server.url
        assert {ann.get(club.url).status_code for _ in range(10)} == {200}
        # This reads the sessions through an iterator.
        assert ann.post("/account/devices/sign-out/").status_code == 302
        assert "1 campaign" in dob(pgbouncer.env, "backup", tmp_path / "again.dob", text=True).stdout
    assert "Traceback" not in server.log.read_text()


def test_a_frozen_database_gives_503_and_the_site_comes_back_with_it(pgbouncer):
    with Server(pgbouncer.env) as server, visitor(server.url) as browser, ThreadPoolExecutor(40) as crowd:
        pgbouncer.process.suspend()
        began = time.monotonic()
        assert {answer.status_code for answer in crowd.map(browser.get, ["/healthz", "/"] * 20)} == {503}
        assert time.monotonic() - began < 25
        pgbouncer.process.resume()
        eventually(lambda: browser.get("/healthz").status_code == 200)


def test_a_query_that_gets_no_answer_is_given_up(settings):
    settings.QUERY_TIMEOUT = 1
    with pytest.raises(OperationalError), connection.cursor() as cursor:
        cursor.execute("SELECT pg_sleep(3)")
    settings.QUERY_TIMEOUT = None
    connection.close_if_unusable_or_obsolete()
    assert connection.introspection.table_names()
