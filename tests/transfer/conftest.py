import pytest

from tests.servers import new_site
from tests.transfer.seasons import eventful


@pytest.fixture
def season(db):
    return eventful()


@pytest.fixture
def other_site(tmp_path, transactional_db):
    with new_site(tmp_path / "other") as env:
        yield env
