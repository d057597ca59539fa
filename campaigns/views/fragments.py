"""Cached text for places where a template's `cached` cannot go, such as inside an attribute."""

from collections.abc import Callable

from django.core.cache import caches


def cached_text(key: str, write: Callable[[], str]) -> Callable[[], str | None]:
    """A context value that calls `write` only if the template calls it, and the fragment cache lacks `key`."""
    return lambda: caches["template_fragments"].get_or_set(key, write, timeout=None)
