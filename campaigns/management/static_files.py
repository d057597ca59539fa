"""Making the static files ready to be served."""

import hashlib
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command

# django-htmx also ships sources, extensions and the next major version, none of which a page loads.
_UNUSED_STATIC = ["ext", "htmax-*", "htmx-4*", "htmx-2.js", "account"]


def prepare_static_files() -> None:
    """Collect, hash and compress the static files if they have changed."""
    digest = hashlib.sha256()
    sources = [(name, storage.path(name)) for finder in get_finders() for name, storage in finder.list(_UNUSED_STATIC)]
    for name, path in sorted(sources):
        digest.update(name.encode() + Path(path).read_bytes())
    marker = settings.DATA_DIR / "static" / ".collected"
    if not marker.exists() or marker.read_text("ascii") != digest.hexdigest():
        # Cleared first, because Django goes by dates, and an installed file may be older than its stale copy.
        call_command("collectstatic", interactive=False, verbosity=0, clear=True, ignore_patterns=_UNUSED_STATIC)
        marker.write_text(digest.hexdigest(), "ascii")
