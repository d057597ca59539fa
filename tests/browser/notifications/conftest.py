import pytest

from tests.notifications.discord_stand_in import discord  # noqa: F401


@pytest.fixture
def server(host, discord):  # noqa: F811
    """One that may post to the stand-in."""
    return host.serve(**discord.environment)
