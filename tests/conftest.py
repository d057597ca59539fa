import gc
from importlib import import_module

import pytest
from hypothesis import HealthCheck, settings

from campaigns.rules.rulebooks.shipped import first_release_rules
from tests.cast import Club

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Spare the collector from walking through the modules again and again, as a worker does."""
    import_module("dob.urls")
    gc.freeze()
    gc.set_threshold(20_000)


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
