import pytest

from tests.records.seasons import eventful


@pytest.fixture
def season(db):
    return eventful()
