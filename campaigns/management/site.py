"""Making a data folder ready for use."""

import hashlib
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

# django-htmx also ships sources, extensions and the next major version, none of which a page loads.
_UNUSED_STATIC = ["ext", "htmax-*", "htmx-4*", "htmx-2.js", "account"]


def prepare_database() -> None:
    """Bring the database up to date. Every command of ours that reads it begins here."""
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        call_command("migrate", interactive=False, verbosity=0)
    call_command("createcachetable", verbosity=0)


def prepare_static_files() -> None:
    """Collect, hash and compress the static files if they have changed."""
    digest = hashlib.sha256()
    for name, storage in sorted((found for f in get_finders() for found in f.list(_UNUSED_STATIC)), key=lambda f: f[0]):
        digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    marker = settings.DATA_DIR / "static" / ".collected"
    if not marker.exists() or marker.read_text("ascii") != digest.hexdigest():
        call_command("collectstatic", interactive=False, verbosity=0, ignore_patterns=_UNUSED_STATIC)
        marker.write_text(digest.hexdigest(), "ascii")
