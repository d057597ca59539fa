import pytest
from django.db import connection

from tests.servers import environment, shared_environment
from tests.transfer.seasons import eventful


@pytest.fixture
def season(db):
    return eventful()


@pytest.fixture
def other_site(tmp_path, transactional_db):
    """An empty site, on the same kind of database as the tests."""
    if connection.vendor == "sqlite":
        yield environment(tmp_path / "other")
        return
    name = f"{connection.settings_dict['NAME']}_other"
    with connection.cursor() as cursor:
        cursor.execute(f"CREATE DATABASE {name}")
    yield environment(tmp_path / "other", DATABASE_URL=f"{shared_environment()['DATABASE_URL']}_other")
    with connection.cursor() as cursor:
        cursor.execute(f"DROP DATABASE {name} WITH (FORCE)")
