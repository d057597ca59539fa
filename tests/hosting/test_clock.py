"""The deadline clock, in real servers."""

import socket
import time
from datetime import timedelta

import pytest

from campaigns import ambient
from campaigns.actions.discord import connect
from campaigns.management.demo.play import reloaded
from campaigns.models import Battle, Mustering
from dob.clock import TICK
from tests.cast import sentences
from tests.hosting.deadlines import due_in
from tests.notifications.discord_stand_in import TOKEN
from tests.servers import Server, eventually, shared_environment, visitor

pytestmark = [pytest.mark.drill, pytest.mark.django_db(transaction=True)]


def mailing(port):
    return shared_environment(DOB_EMAIL_URL=f"smtp://127.0.0.1:{port}", DOB_URL="http://localhost")


def await_reveals():
    eventually(lambda: not Battle.objects.filter(revealed_at=None).exists())


def test_a_deadline_fires_once_and_is_told_once_among_several_workers(addressed, postbox, battle):
    club = addressed
    with Server(mailing(postbox.port), "--workers", "2") as one, Server(mailing(postbox.port)) as other:
        eventually(lambda: len(postbox.letters) == 2)
        due_in(club, battle, seconds=3)
        await_reveals()
        eventually(lambda: sum(letter["Subject"].startswith("Revealed") for letter in postbox.letters) >= 2)
        time.sleep(TICK * 1.5)
    texts = sentences(battle.chronicle)
    assert len(texts) == len(set(texts))
    assert [participant.sealed_by for participant in reloaded(battle).participants] == ["default", "default"]
    assert [name for name, subject in postbox.take() if subject == "Revealed"] == ["ann", "bob"]
    assert "ERROR" not in one.log.read_text() + other.log.read_text()


def test_deadlines_that_passed_while_it_was_down_go_to_the_organizer(club):
    with ambient.scripted(1, ambient.now() - timedelta(days=9)):
        for pair in ((club.ann, club.bob), (club.cat, club.seat("Dan"))):
            due_in(club, club.arrange(*pair), days=1)
    with Server(shared_environment()):
        eventually(lambda: Battle.objects.filter(overdue=True).count() == 2)
    assert not Mustering.objects.filter(is_current=True).exists()


def test_a_deadline_that_passed_during_a_restart_is_kept(club, battle):
    with ambient.scripted(1, ambient.now() - timedelta(minutes=6)):
        due_in(club, battle, minutes=1)
    with Server(shared_environment()):
        await_reveals()
    assert [participant.sealed_by for participant in reloaded(battle).participants] == ["default", "default"]


def test_a_silent_mail_server_delays_no_deadline(addressed, battle):
    with socket.create_server(("127.0.0.1", 0)) as silent, Server(mailing(silent.getsockname()[1])):
        silent.settimeout(30)
        with silent.accept()[0]:
            due_in(addressed, battle, seconds=1)
            eventually(lambda: reloaded(battle).battle.is_revealed, seconds=12)


@pytest.mark.postgresql
def test_a_lost_database_gives_a_plain_page_and_then_site_and_clock_recover(club, battle, postgres):
    env = shared_environment()
    name = env["DATABASE_URL"].rpartition("/")[2]
    with Server(env | {"PGAPPNAME": "cut-off"}) as server, visitor(server.url, club.ann.user) as ann:
        try:
            postgres.execute(f'ALTER DATABASE "{name}" ALLOW_CONNECTIONS false')
            postgres.execute(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = 'cut-off'"
            )
            due_in(club, battle, seconds=1)
            lost = ann.get("/account/")
            assert (lost.status_code, ann.get("/healthz").status_code) == (503, 503)
            assert "<h1>The site cannot reach its database</h1>" in lost.text
            eventually(lambda: "fire_due cannot reach the database" in server.log.read_text())
        finally:
            postgres.execute(f'ALTER DATABASE "{name}" ALLOW_CONNECTIONS true')
        eventually(lambda: ann.get("/account/").status_code == 200, seconds=20)
        await_reveals()


def test_a_silent_discord_delays_neither_a_page_nor_the_mail(addressed, postbox, discord):
    club = addressed
    discord.may_answer.clear()
    connect(by=club.olive, address=discord.address, topics=[])
    with Server(mailing(postbox.port) | discord.environment) as server:
        eventually(lambda: discord.requests)
        club.arrange(club.ann, club.bob)
        eventually(lambda: len(postbox.letters) == 2)
        assert "Sending a test" in visitor(server.url, club.olive.user).get(f"{club.url}discord/").text
        discord.may_answer.set()
        eventually(lambda: discord.posts)
    assert TOKEN not in server.log.read_text()
