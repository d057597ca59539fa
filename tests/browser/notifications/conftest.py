import pytest

from tests.notifications.discord_stand_in import discord  # noqa: F401
from tests.servers import Server, shared_environment


@pytest.fixture
def server(chromium, transactional_db, discord):  # noqa: F811
    """One that may post to the stand-in."""
    with Server(shared_environment() | discord.environment) as running:
        yield running
