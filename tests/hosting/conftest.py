import email.policy
import secrets

import psycopg
import pytest
from aiosmtpd.controller import Controller
from django.db import connection

from campaigns.models import User
from tests.servers import database_url, environment, free_port


@pytest.fixture
def postgres(django_db_setup):
    """A connection from which to make, bar and drop databases."""
    with psycopg.connect(database_url("postgres"), autocommit=True) as admin:
        yield admin


@pytest.fixture
def fresh(request, tmp_path):
    """The environment of a site that has never been started."""
    if connection.vendor == "sqlite":
        yield environment(tmp_path / "data")
        return
    admin, name = request.getfixturevalue("postgres"), f"fresh_{secrets.token_hex(4)}"
    admin.execute(f"CREATE DATABASE {name}")
    yield environment(tmp_path / "data", DATABASE_URL=database_url(name))
    admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


class Postbox:
    """An SMTP server on loopback, which answers each mail with `reply`."""

    def __init__(self):
        self.port, self.letters, self.reply = free_port(), [], "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if self.reply == "250 OK":
            self.letters.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return self.reply

    def take(self):
        """Who got what since the last look, as (name, start of the subject)."""
        taken, self.letters = self.letters, []
        return sorted((letter["To"].split("@")[0], letter["Subject"].split(":")[0]) for letter in taken)


@pytest.fixture
def postbox(settings):
    box = Postbox()
    settings.SENDS_MAIL, settings.SITE_URL = True, "http://testserver"
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", box.port
    controller = Controller(box, hostname="127.0.0.1", port=box.port, server_hostname="localhost", ready_timeout=30)
    controller.start()
    yield box
    controller.stop()


@pytest.fixture
def addressed(club, postbox):
    """The club, in which Ann and Bob have given addresses."""
    for viewer in (club.ann, club.bob):
        User.objects.filter(pk=viewer.user.pk).update(email=f"{viewer.seat.name.lower()}@example.org")
    return club
