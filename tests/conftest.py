import gc
import shutil
from importlib import import_module
from unittest.mock import patch

import pytest
from django.db import connection
from django.test import TransactionTestCase
from hypothesis import HealthCheck, settings

from tests.cast import Club, first_release_rules
from tests.migrated import migrated_database
from tests.snapshots import empty_the_site

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """A long test that began near the end would keep the run going on one core."""
    items.sort(key=lambda item: not item.get_closest_marker("long"))


def pytest_collection_finish():
    """Spare the collector from walking through the modules again and again, as a worker does."""
    import_module("dob.urls")
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def migrated(request, tmp_path_factory):
    """The file of an empty SQLite database, to copy."""
    cache = getattr(request.config, "cache", None)
    return migrated_database(cache.mkdir("databases") if cache else tmp_path_factory.mktemp("databases"))


@pytest.fixture(scope="session")
def django_db_keepdb(request, django_db_modify_db_settings):
    """On SQLite, pytest-django is handed a database to keep, which goes with the scratch data folder."""
    if connection.vendor != "sqlite":
        return request.config.getvalue("reuse_db")
    shutil.copy(request.getfixturevalue("migrated"), connection.settings_dict["TEST"]["NAME"])
    return True


@pytest.fixture(scope="session", autouse=True)
def _quick_flush():
    """After a test that commits, Django would also delete the permissions and content types, and make them again."""
    with patch.object(TransactionTestCase, "_fixture_teardown", lambda _: empty_the_site()):
        yield


@pytest.fixture
def rules():
    """The first release's, as `Club()` has. `shipped_rules()` gives those of a new campaign."""
    return first_release_rules()


@pytest.fixture
def club(db):
    return Club()


@pytest.fixture
def battle(club):
    """Ann against Bob, awaiting both levies."""
    return club.arrange(club.ann, club.bob)
