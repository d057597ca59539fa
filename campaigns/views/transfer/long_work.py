"""Large imports and downloads take turns in each worker, so that it keeps enough memory and a thread for pages."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from campaigns.rules.refusal import refusal

# Of a worker's four threads, one may do such work and two may wait to.
_places = threading.BoundedSemaphore(3)
_turn = threading.Lock()


@contextmanager
def in_turn() -> Iterator[None]:
    """Wait until no other large job is running. Refuse if too many are waiting already."""
    if not _places.acquire(blocking=False):
        raise refusal("busy", "The site is busy with other large files. Try again in a minute.")
    try:
        with _turn:
            yield
    finally:
        _places.release()
