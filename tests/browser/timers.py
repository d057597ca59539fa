"""Skipping the time that a page would spend waiting, for its next poll or for a button to wake."""

from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Error

SCRIPT = Path(__file__).with_suffix(".js")
POLL_EVERY_MS = 2000


def _tell(page, command):
    """A page that is being replaced has no timers to tell, and nor has one with scripts off."""
    try:
        page.evaluate(f"window.timers?.{command}")
    except Error as error:
        if "context was destroyed" not in error.message:
            raise


def skip(page, milliseconds):
    """Run now the timers that would run within this time."""
    _tell(page, f"skip({milliseconds})")


def next_poll(*pages):
    for page in pages:
        skip(page, POLL_EVERY_MS)


@contextmanager
def stopped(page):
    """No timer runs out within the block unless it is skipped to, however busy the machine is."""
    _tell(page, "stop()")
    yield
    _tell(page, "resume()")
