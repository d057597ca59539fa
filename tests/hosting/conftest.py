import pytest

from campaigns.models import User
from tests.notifications.discord_stand_in import discord  # noqa: F401
from tests.postbox import Postbox
from tests.servers import new_site, postgres_admin


@pytest.fixture
def postgres(django_db_setup):
    with postgres_admin() as admin:
        yield admin


@pytest.fixture
def fresh(tmp_path, django_db_setup):
    with new_site(tmp_path / "data") as env:
        yield env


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
