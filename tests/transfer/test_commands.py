"""`dob export`, `import`, `backup` and `restore`, each run as a host runs it."""

import json
import os
import re
import threading
from contextlib import closing
from zipfile import ZipFile

import httpx
import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection

from campaigns.models import Campaign
from tests.cast import FRENCH_AMBUSH, Club, signed_in
from tests.exports import exported
from tests.servers import Server, dob, environment, shared_environment
from tests.transfer.seasons import VERSION_1, eventful, less_import
from tests.transfer.sites import migrated_site, run

pytestmark = pytest.mark.drill


def refused(env, *arguments):
    done = dob(env, *arguments)
    assert (done.returncode, b"Traceback" in done.stderr) == (1, False), done.stderr.decode()
    return done.stderr.decode()


def members(path):
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def tables(path):
    return {name: list(map(json.loads, data.splitlines())) for name, data in members(path).items() if "/" in name}


def rewritten(path, target, change):
    """A backup with good checksums, whose members have been through `change`."""
    with ZipFile(target, "w") as archive:
        for name, data in members(path).items():
            archive.writestr(name, change(name, data))
    return target


def test_a_campaign_is_piped_into_an_empty_site_whose_link_seats_the_organizer(other_site):
    data = exported(eventful().campaign)
    assert run(shared_environment(), "export", "the-marches") == data
    told = run(other_site, "import", "-", input=data).decode()
    assert less_import(run(other_site, "export", "the-marches")) == less_import(data)
    with Server(other_site) as server:
        invitation = httpx.get(server.url + re.search(r"8000(/\S+)", told)[1], trust_env=False)
    assert "Olive" in invitation.text


def test_export_and_import_say_what_is_wrong(tmp_path, transactional_db):
    env = shared_environment()
    assert "no campaign at /c/nowhere/" in refused(env, "export", "nowhere")
    assert "Cannot read" in refused(env, "import", tmp_path / "missing.json")
    (tmp_path / "cut.json").write_bytes(VERSION_1.read_bytes()[:-9])
    assert "cut short" in refused(env, "import", tmp_path / "cut.json")


@pytest.mark.long
def test_a_site_moves_through_sqlite_with_its_seals_and_sign_ins(tmp_path, other_site):
    eventful()
    rival = Club("Another")
    rival.seal(rival.arrange(rival.ann, rival.bob), 0, FRENCH_AMBUSH)
    cookies = {"sessionid": signed_in(rival.ann).cookies["sessionid"].value}
    first, second, third = (tmp_path / f"{number}.dob" for number in range(3))
    between = environment(tmp_path / "between")
    run(shared_environment(), "backup", first)
    run(between, "restore", first)
    run(between, "backup", second)
    run(other_site, "restore", second)
    run(other_site, "backup", third)
    assert tables(first) == tables(third)
    assert len(tables(third)) > len(list(apps.get_models()))
    assert os.name == "nt" or first.stat().st_mode & 0o777 == 0o600
    with Server(other_site) as server, httpx.Client(base_url=server.url, trust_env=False) as client:
        assert client.get(rival.url).status_code == 404
        assert client.get(rival.url, headers={"Cookie": f"sessionid={cookies['sessionid']}"}).status_code == 200
    run(other_site, "import", VERSION_1)  # New rows in nearly every table, which a stale sequence would refuse.
    assert b"3 campaigns: no mismatch" in run(other_site, "audit")


def test_a_backup_taken_while_the_site_is_in_use_is_consistent(tmp_path, other_site):
    club, stop = Club(), threading.Event()

    def play():
        with closing(connection):
            while not stop.is_set():
                club.fight(club.ann, club.bob)

    player = threading.Thread(target=play)
    player.start()
    try:
        run(shared_environment(), "backup", tmp_path / "busy.dob")
        assert b"no mismatch" in run(shared_environment(), "audit")
    finally:
        stop.set()
        player.join()
    run(other_site, "restore", tmp_path / "busy.dob")
    assert b"no mismatch" in run(other_site, "audit")
    assert 0 < len(tables(tmp_path / "busy.dob")["tables/campaigns_battle.jsonl"]) < club.campaign.battles.count()


@pytest.mark.long
def test_restore_overwrites_only_when_told_to_and_never_with_a_bad_file(tmp_path, other_site):
    Club("Elsewhere")
    good = tmp_path / "good.dob"
    run(shared_environment(), "backup", good)
    run(other_site, "import", VERSION_1)
    before = run(other_site, "export", "the-marches")
    key = (tmp_path / "other" / "secret-key").read_text()
    assert "--overwrite" in refused(other_site, "restore", good)
    data = good.read_bytes()
    spoiled = data.index(b"campaigns_seat.jsonl") + 50
    (tmp_path / "cut").write_bytes(data[:-100])
    (tmp_path / "flipped").write_bytes(data[:spoiled] + bytes([data[spoiled] ^ 1]) + data[spoiled + 1 :])
    rewritten(good, tmp_path / "later", lambda name, data: data.replace(b"0001_initial", b"0099_future"))
    rewritten(good, tmp_path / "format", lambda name, data: data.replace(b'"version": 1', b'"version": 2'))
    rewritten(good, tmp_path / "short", lambda name, data: b"" if "warlord" in name else data)
    causes = {"cut": "cut short", "flipped": "damaged", "later": "newer", "format": "newer", "short": "4 rows"}
    for name, cause in causes.items():
        assert cause in refused(other_site, "restore", tmp_path / name, "--overwrite")
    assert run(other_site, "export", "the-marches") == before
    assert (tmp_path / "other" / "secret-key").read_text() == key
    told = dob(other_site | {"DOB_SECRET_KEY": "another key"}, "restore", good, "--overwrite")
    assert (told.returncode, b"DOB_SECRET_KEY is not the key" in told.stderr) == (0, True)
    assert "no campaign" in refused(other_site, "export", "the-marches")
    assert run(other_site, "export", "elsewhere") == exported(Campaign.objects.get())


@pytest.mark.long
def test_a_backup_of_an_earlier_release_is_migrated_forward(tmp_path, other_site, migrated):
    earlier = migrated_site(tmp_path / "earlier", migrated)
    run(earlier, "import", VERSION_1)
    run(earlier, "migrate", "campaigns", "0011")
    run(earlier, "migrate", "account", "0002")
    run(earlier, "migrate", "sessions", "zero")
    run(earlier, "backup", tmp_path / "old.dob")
    assert "tables/django_session.jsonl" not in members(tmp_path / "old.dob")
    run(other_site, "restore", tmp_path / "old.dob")
    run(other_site, "migrate", "--check")
    assert b"1 campaign: no mismatch" in run(other_site, "audit")


def test_a_backup_replaces_only_another_backup(tmp_path, migrated):
    env, target = migrated_site(tmp_path / "fresh", migrated), tmp_path / "site.dob"
    run(env, "import", VERSION_1)
    assert b"1 campaign" in run(env, "backup", target)
    run(env, "backup", target)
    assert "not a dob backup" in refused(env, "backup", tmp_path / "fresh" / "dob.sqlite3")
    assert "Cannot write" in refused(env, "backup", tmp_path / "no folder" / "site.dob")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["fresh", "site.dob"]


def test_backing_up_a_site_that_does_not_exist_fails(tmp_path, other_site):
    assert "no site to back up" in refused(other_site, "backup", tmp_path / "monday.dob")
    assert not (tmp_path / "other" / "dob.sqlite3").exists()
    assert not (tmp_path / "monday.dob").exists()


def test_an_empty_site_does_not_replace_a_backup(tmp_path, transactional_db):
    Club()
    file = tmp_path / "monday.dob"
    run(shared_environment(), "backup", file)
    kept = file.read_bytes()
    call_command("flush", interactive=False)
    assert "is empty" in refused(shared_environment(), "backup", file)
    assert file.read_bytes() == kept
