import pytest

from campaigns.models import User
from tests.notifications.discord_stand_in import discord  # noqa: F401


@pytest.fixture
def mail_is_on(club, settings):
    """Everyone has an address. Mail goes to Django's list in memory, which is the fixture `mailoutbox`."""
    settings.SENDS_MAIL = True
    settings.SITE_URL = "http://testserver"
    for viewer in (club.olive, club.ann, club.bob, club.cat):
        User.objects.filter(pk=viewer.user.pk).update(email=f"{viewer.seat.name}@example.org")
