import pytest
from hypothesis import HealthCheck, settings

from campaigns.rules.shipped import shipped_rules

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
def rules():
    return shipped_rules()
