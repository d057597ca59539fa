"""A disk that fills. It is a small tmpfs, which only the processes of the test can see."""

import subprocess
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.db import connection

from campaigns.queries import disk as database_disk
from tests.servers import DOB, Server, environment, free_port, missing, visitor

ACCOUNT = {"username": "hugh", "password1": "a long password"}


@pytest.fixture
def disk(tmp_path):
    folder = tmp_path / "disk"
    folder.mkdir()
    script = 'mount -t tmpfs -o size=8m tmpfs "$0" && echo mounted && exec cat'
    command = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, folder]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        if not holder.stdout.readline():
            missing("This system lets no one mount a tmpfs of his own.")
        yield SimpleNamespace(
            env=environment(tmp_path / "data", DATABASE_URL=f"sqlite:///{folder}/dob.sqlite3"),
            dob=["nsenter", f"--target={holder.pid}", "--user", "--mount", "--preserve-credentials", *DOB],
            ballast=Path(f"/proc/{holder.pid}/root{folder}/ballast"),
        )


def fill(ballast, leaving=0):
    with ballast.open("wb", buffering=0) as file:
        with suppress(OSError):
            while True:
                file.write(bytes(2**16))
        file.truncate(file.tell() - leaving)


@pytest.mark.drill
@pytest.mark.sqlite
def test_a_full_disk_is_named_and_spoils_nothing(disk):
    fill(disk.ballast, leaving=300_000)
    command = [*disk.dob, "serve", "--port", str(free_port())]
    first_start = subprocess.run(command, env=disk.env, capture_output=True, text=True, timeout=120)
    assert first_start.stderr == "The disk is full. Make room on it, and run the command again.\n"

    disk.ballast.unlink()
    with Server(disk.env, program=disk.dob) as server, visitor(server.url) as browser:
        fill(disk.ballast)
        refused = browser.post("/accounts/signup/", data=ACCOUNT)
        assert refused.status_code == 507
        assert "disk is full" in refused.text
        health = browser.get("/healthz")
        assert (health.status_code, health.text) == (503, "The disk is full.\n")
        assert browser.get("/").status_code == 200

        disk.ballast.unlink()
        assert browser.get("/healthz").status_code == 200
        assert browser.post("/accounts/signup/", data=ACCOUNT).status_code == 302


@pytest.mark.postgresql
def test_a_full_disk_under_postgresql_is_named_too(transactional_db, client, monkeypatch):
    """A trigger raises PostgreSQL's own error, since the cluster is shared and its disk cannot be filled."""
    monkeypatch.setattr(database_disk, "_last_refusal", float("-inf"))
    client.raise_request_exception = False
    with connection.cursor() as cursor:
        cursor.execute("CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END'")
        cursor.execute("CREATE TRIGGER no_room BEFORE INSERT ON dob_cache EXECUTE FUNCTION no_room()")
    try:
        assert client.post("/accounts/signup/", ACCOUNT).status_code == 507
        assert client.get("/healthz").status_code == 503
    finally:
        connection.cursor().execute("DROP FUNCTION no_room CASCADE")
