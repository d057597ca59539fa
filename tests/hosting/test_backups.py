"""The backups that a server keeps, and restoring on a machine that runs one."""

import os
import shutil
from pathlib import Path

import pytest
from django.db import connection

from campaigns import ambient
from campaigns.management.backups.archive import opened
from campaigns.management.backups.daily import back_up_daily
from tests.servers import Server, dob, eventually, missing, shared_environment

pytestmark = pytest.mark.django_db(transaction=True)
NOBODY = 65534


@pytest.mark.drill
@pytest.mark.sqlite
def test_a_server_keeps_a_week_of_daily_backups(club, tmp_path):
    folder = tmp_path / "backups"
    folder.mkdir()
    earlier = [f"daily-2020-01-0{day}.dob" for day in range(1, 9)]
    for name in [*earlier, ".daily-2020-01-09.dob.draft", "mine.dob"]:
        (folder / name).touch()
    with Server(shared_environment(DOB_DATA_DIR=str(tmp_path))):
        eventually(lambda: len(list(folder.iterdir())) == 8)
    *kept, today, mine = sorted(folder.iterdir())
    assert [path.name for path in (*kept, mine)] == [*earlier[2:], "mine.dob"]
    assert today.stat().st_mode & 0o077 == 0
    with opened(today) as (_, manifest):
        assert manifest.tables["campaigns_campaign"].rows == 1


@pytest.mark.sqlite
def test_there_is_one_backup_a_day_and_none_of_an_empty_site(request, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    back_up_daily()
    assert not list(tmp_path.iterdir())
    request.getfixturevalue("club")
    back_up_daily()
    today = tmp_path / "backups" / f"daily-{ambient.now():%Y-%m-%d}.dob"
    first = today.stat().st_ino
    back_up_daily()
    assert today.stat().st_ino == first


@pytest.mark.drill
def test_restore_waits_for_the_server_to_be_stopped(club, fresh, tmp_path):
    file = tmp_path / "site.dob"
    dob(shared_environment(), "backup", file, check=True)
    # With PostgreSQL, the server may be on another machine.
    host = fresh | {"DOB_DATA_DIR": str(tmp_path / "elsewhere")} if connection.vendor == "postgresql" else fresh
    with Server(fresh):
        refused = dob(host, "restore", file, text=True)
    assert refused.returncode == 1
    assert "A server is running" in refused.stderr
    assert "Restored 1 campaign" in dob(host, "restore", file, text=True).stdout


@pytest.mark.drill
@pytest.mark.sqlite
def test_a_restore_by_root_leaves_every_file_to_the_service(club, fresh, tmp_path):
    if os.geteuid():
        missing("Only root can make files for another user.")
    file = tmp_path / "site.dob"
    dob(shared_environment(), "backup", file, check=True)
    folder = Path(fresh["DOB_DATA_DIR"])
    folder.mkdir()
    shutil.chown(folder, NOBODY, NOBODY)
    (folder / "latest").symlink_to(file)
    dob(fresh, "restore", file, check=True)
    owners = {path.name: path.lstat().st_uid for path in folder.rglob("*")}
    assert owners.keys() >= {"secret-key", "dob.sqlite3", "static"}
    assert set(owners.values()) == {NOBODY}
    assert file.stat().st_uid == 0
