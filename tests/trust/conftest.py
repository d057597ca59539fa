import logging
from functools import cache

import pytest

from campaigns import ambient
from campaigns.rules.realm import generating
from campaigns.views.dispatch import pictures
from tests.notifications.discord_stand_in import discord  # noqa: F401
from tests.trust.world import START

_card_png = cache(pictures.card_png)
_generate = cache(generating.generate)


@pytest.fixture
def script(db):
    with ambient.scripted(1, START) as running:
        yield running


@pytest.fixture(autouse=True)
def _refusals_go_unlogged(caplog):
    """The walks meet thousands, and each would have its traceback written out three times."""
    caplog.set_level(logging.ERROR, "django.request")


@pytest.fixture(autouse=True)
def _each_card_is_drawn_once(monkeypatch):
    """Every world lays its cards out afresh, but the same SVG always gives the same PNG, and that takes a process."""
    monkeypatch.setattr(pictures, "card_png", _card_png)


@pytest.fixture(autouse=True)
def _each_realm_is_generated_once(monkeypatch):
    """The same seed always gives the same realm, and that takes as long as fifty requests."""
    monkeypatch.setattr(generating, "generate", _generate)
