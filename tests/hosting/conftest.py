import secrets

import psycopg
import pytest
from django.db import connection

from campaigns.models import User
from tests.notifications.discord_stand_in import discord  # noqa: F401
from tests.postbox import Postbox
from tests.servers import database_url, environment


@pytest.fixture
def postgres(django_db_setup):
    """A connection from which to make, bar and drop databases."""
    with psycopg.connect(database_url("postgres"), autocommit=True) as admin:
        yield admin


@pytest.fixture
def fresh(request, tmp_path, django_db_setup):
    """The environment of a site that has never been started."""
    if connection.vendor == "sqlite":
        yield environment(tmp_path / "data")
        return
    admin, name = request.getfixturevalue("postgres"), f"fresh_{secrets.token_hex(4)}"
    admin.execute(f"CREATE DATABASE {name}")
    yield environment(tmp_path / "data", DATABASE_URL=database_url(name))
    admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def postbox(settings):
    box = Postbox()
    settings.SENDS_MAIL, settings.SITE_URL = True, "http://testserver"
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", box.port
    with box:
        yield box


@pytest.fixture
def addressed(club, postbox):
    """The club, in which Ann and Bob have given addresses."""
    for viewer in (club.ann, club.bob):
        User.objects.filter(pk=viewer.user.pk).update(email=f"{viewer.seat.name.lower()}@example.org")
    return club
