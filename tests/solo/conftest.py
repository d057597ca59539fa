from datetime import UTC, datetime

import pytest

from campaigns import ambient
from tests.realm.cast import grid
from tests.solo.cast import Loner


@pytest.fixture(autouse=True)
def plain_realm(monkeypatch):
    monkeypatch.setattr("campaigns.rules.realm.generating.generate", lambda seed, players: grid(5, players))
    with ambient.scripted(1, datetime.now(UTC)):
        yield


@pytest.fixture
def loner(db):
    return Loner.starting(enemy_domains=["scots", "welsh"])
