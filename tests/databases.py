"""A pytest plugin that leaves out the tests marked for the other database. They are not skips, which fail in CI."""

import os

import pytest


def pytest_collection_modifyitems(config, items):
    other = "sqlite" if os.environ.get("DATABASE_URL", "").startswith(("postg", "psql", "pgsql")) else "postgresql"
    config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker(other)])
    items[:] = [item for item in items if not item.get_closest_marker(other)]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if os.environ.get("CI") and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome, report.longrepr = "failed", f"In CI a skip fails. {report.longrepr[-1]}"
    return report
