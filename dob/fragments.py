"""A worker's cache of rendered template fragments, bounded in bytes as well as in entries."""

from collections import OrderedDict
from typing import Any

from django.core.cache.backends.locmem import LocMemCache

MOST_BYTES = 16_000_000


class FragmentCache(LocMemCache):
    # Django's own: the pickled values, most recently used first, and when each expires.
    _cache: OrderedDict[str, bytes]
    _expire_info: dict[str, float | None]

    def _set(self, key: str, value: bytes, timeout: Any) -> None:
        """Django calls this under the cache's lock."""
        super()._set(key, value, timeout)  # type: ignore[misc]
        held = sum(map(len, self._cache.values()))
        while held > MOST_BYTES:
            oldest, dropped = self._cache.popitem()
            del self._expire_info[oldest]
            held -= len(dropped)
