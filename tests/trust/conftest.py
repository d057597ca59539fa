import logging

import pytest

from campaigns import ambient
from tests.notifications.discord_stand_in import discord  # noqa: F401
from tests.trust.world import START


@pytest.fixture
def script(db):
    with ambient.scripted(1, START) as running:
        yield running


@pytest.fixture(autouse=True)
def _refusals_go_unlogged(caplog):
    """The walks meet thousands, and each would have its traceback written out three times."""
    caplog.set_level(logging.ERROR, "django.request")
