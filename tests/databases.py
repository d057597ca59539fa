"""A pytest plugin that chooses the tests for the database. Those that it leaves out are not skips, which fail in CI."""

import os

import pytest

ON_POSTGRESQL = os.environ.get("DATABASE_URL", "").startswith(("postg", "psql", "pgsql"))
# Set when the same tests have just been run on the other database.
IS_SECOND_PASS = bool(os.environ.get("DOB_SECOND_PASS"))
_DATABASE_FIXTURES = {"db", "transactional_db", "django_db_setup"}


def pytest_collection_modifyitems(config, items):
    config.hook.pytest_deselected(items=[item for item in items if not _is_wanted(item)])
    items[:] = filter(_is_wanted, items)


def _is_wanted(item):
    this, other = ("postgresql", "sqlite") if ON_POSTGRESQL else ("sqlite", "postgresql")
    if item.get_closest_marker(other):
        return False
    if not IS_SECOND_PASS or item.get_closest_marker(this):
        return True
    return bool(item.get_closest_marker("django_db") or _DATABASE_FIXTURES.intersection(item.fixturenames))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if os.environ.get("CI") and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome, report.longrepr = "failed", f"In CI a skip fails. {report.longrepr[-1]}"
    return report
