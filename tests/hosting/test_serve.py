"""Starting and stopping the real command."""

import re
import signal
import socket
import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from campaigns.management import network
from tests.servers import DOB, Server, dob, environment, eventually, free_port, shared_environment, visitor

SIGNALS = {"ctrl-c": signal.SIGINT, "hang-up": signal.SIGHUP, "sigterm": signal.SIGTERM, "sigkill": signal.SIGKILL}


def greeting(server):
    return eventually(lambda: "Ctrl+C" in (text := server.log.read_text()) and text)


@pytest.mark.drill
def test_servers_that_start_together_on_nothing_set_it_up_once(fresh, tmp_path):
    elsewhere = {"DOB_DATA_DIR": str(tmp_path / "other")} if "DATABASE_URL" in fresh else {}
    with ExitStack() as stack:
        servers = [stack.push(Server(env)) for env in (fresh, fresh | elsewhere)]
        for server in servers:
            with visitor(server.__enter__().url) as browser:
                styles = re.search(r"/static/styles/dob\.\w+\.css", browser.get("/accounts/login/").text)[0]
                assert "immutable" in browser.get(styles).headers["Cache-Control"]
            assert greeting(server).startswith(f"dob is at {server.url}/\n")
    folder = Path(fresh["DOB_DATA_DIR"])
    assert (folder / "secret-key").stat().st_mode & 0o077 == 0
    assert not list(folder.glob("before-upgrade-*"))


@pytest.mark.drill
@pytest.mark.sqlite
def test_a_database_is_copied_before_it_is_upgraded_and_a_newer_one_is_refused(fresh):
    folder = Path(fresh["DOB_DATA_DIR"])
    dob(fresh, "migrate", "auth", check=True)
    with Server(fresh) as server:
        (copy,) = folder.glob("before-upgrade-*.sqlite3")
        assert str(copy) in server.log.read_text()
    with closing(sqlite3.connect(copy)) as old:
        assert {app for (app,) in old.execute("SELECT app FROM django_migrations")} == {"auth", "contenttypes"}
    with closing(sqlite3.connect(folder / "dob.sqlite3")) as live, live:
        live.execute("INSERT INTO django_migrations (app, name, applied) VALUES ('campaigns', '9999_x', '2030-01-01')")
    assert "A newer version of dob" in dob(fresh, "serve", "--port", free_port(), text=True).stderr


@pytest.mark.drill
@pytest.mark.sqlite
@pytest.mark.parametrize("how", SIGNALS)
def test_stopping_it_leaves_nothing_behind(django_db_setup, how):
    with Server(shared_environment()) as server, visitor(server.url) as browser:
        browser.get("/healthz")
        family = server.process.children(recursive=True)
        assert "is in use" in dob(shared_environment(), "serve", "--port", server.port, text=True).stderr
        # A terminal sends Ctrl+C to every process of the command.
        for process in [server.process, *family] if how in ("ctrl-c", "hang-up") else [server.process]:
            process.send_signal(SIGNALS[how])
        assert server.process.wait(15) == (-signal.SIGKILL if how == "sigkill" else 0)
        eventually(lambda: not any(map(is_alive, family)), seconds=15)
    assert not re.search("Traceback|ERROR|WARNING", server.log.read_text())


@pytest.mark.drill
@pytest.mark.sqlite
def test_ctrl_c_is_clean_while_the_workers_are_still_starting(django_db_setup):
    with ExitStack() as stack:
        server = stack.push(Server(shared_environment(), "--workers", "2"))
        eventually(lambda: len(server.process.children()) == 3)
        for process in [*server.process.children(), server.process]:
            process.send_signal(signal.SIGINT)
        assert server.process.wait(15) == 0
    assert not re.search("Traceback|ERROR|Killing", server.log.read_text())


@pytest.mark.drill
@pytest.mark.sqlite
def test_under_nohup_a_hang_up_changes_nothing(django_db_setup):
    with Server(shared_environment(), program=["nohup", *DOB]) as server, visitor(server.url) as browser:
        family = server.process.children()
        for process in [server.process, *family]:
            process.send_signal(signal.SIGHUP)
        assert {browser.get("/healthz").status_code for _ in range(50)} == {200}
        assert server.process.children() == family
        assert all(map(is_alive, family))


@pytest.mark.sqlite
def test_settings_are_taken_as_written(tmp_path):
    env = environment("$data", DOB_SECRET_KEY="$ecret", DOB_ALLOWED_HOSTS="a.test, b.test ,", DOB_EMAIL_FROM="$@a.test")
    shown = dob(env, "diffsettings", cwd=tmp_path, text=True, check=True).stdout
    assert "SECRET_KEY = '$ecret'" in shown
    assert "'[::1]', 'a.test', 'b.test']" in shown
    assert "DEFAULT_FROM_EMAIL = '$@a.test'" in shown
    assert (tmp_path / "$data").is_dir()


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.sqlite
@pytest.mark.parametrize(
    ("variables", "arguments", "said"),
    [
        ({"DOB_URL": "example.org"}, [], "DOB_URL must look like"),
        ({"DOB_EMAIL_URL": "smtp://127.0.0.1:25"}, [], "needs DOB_URL"),
        ({"DATABASE_URL": "mysql://127.0.0.1/dob"}, [], "DATABASE_URL must"),
        ({"DOB_DATA_DIR": __file__}, [], "data folder cannot be used"),
        ({"DOB_PROXIES": "$ONE"}, [], "DOB_PROXIES must be a whole number"),
        ({}, ["--port", "70000"], "up to 65535"),
    ],
)
def test_a_wrong_setting_gets_one_plain_line(tmp_path, variables, arguments, said):
    ran = dob(environment(tmp_path) | variables, "serve", *arguments, text=True)
    assert ran.returncode == 1
    (line,) = ran.stderr.splitlines()
    assert said in line


@pytest.mark.drill
def test_help_and_changepassword_work_on_a_fresh_folder(fresh):
    assert "serve" in dob(fresh, "--help", text=True, check=True).stdout
    assert "No account is called hugh" in dob(fresh, "changepassword", "hugh", text=True).stderr


@pytest.mark.drill
@pytest.mark.django_db(transaction=True)
def test_changepassword_lets_an_organizer_back_in(club, client):
    assert dob(shared_environment(), "changepassword", text=True).stdout == "olive: Olive, of The Marches\n"
    # In a session of its own it has no terminal, and reads the password from its input.
    typed = {"input": "another password\n" * 2, "start_new_session": True, "text": True}
    dob(shared_environment(), "changepassword", "Olive", check=True, **typed)
    assert client.post("/accounts/login/", {"login": "olive", "password": "another password"}).status_code == 302


@pytest.mark.django_db(transaction=True)
def test_with_lan_it_prints_a_code_and_links_use_its_address(club):
    with Server(shared_environment(), "--lan", "--host", "127.0.0.1") as server:
        assert f"dob is at {server.url}/ for phones" in greeting(server)
        assert "█▀" in greeting(server)
        with visitor(server.url, club.ann.user) as ann:
            page = ann.post("/account/devices/", headers={"Host": f"localhost:{server.port}"})
    assert f'value="{server.url}/link/' in page.text


def test_the_lan_address_is_that_of_a_real_network_that_is_up(monkeypatch):
    cards = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "eth0": "10.0.0.2",
        "en1": "169.254.1.1",
        "wlan0": "192.168.1.7",
    }
    entries = {name: [SimpleNamespace(family=socket.AF_INET, address=address)] for name, address in cards.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {name: SimpleNamespace(isup=name != "eth0") for name in cards})
    assert network.lan_addresses() == ["192.168.1.7", "169.254.1.1", "172.17.0.1"]
    assert {"192.168.1.7", socket.gethostname()} < set(network.names_for("0.0.0.0", "0.0.0.0"))
    assert network.names_for("::1", "::1") == ["[::1]", "[::1]"]
