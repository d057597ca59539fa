import pytest

from campaigns import ambient
from tests.notifications.discord_stand_in import discord  # noqa: F401
from tests.trust.world import START


@pytest.fixture
def script(db):
    with ambient.scripted(1, START) as running:
        yield running
