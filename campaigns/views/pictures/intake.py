"""Taking in an uploaded picture, one at a time on this machine."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest

from campaigns.importers.pictures.copies import Copies
from campaigns.importers.pictures.resizing import MOST_SECONDS, resized
from campaigns.rules.refusal import refusal
from campaigns.views.transfer.long_work import in_turn
from campaigns.views.uploads import count_upload


def copies_of(request: HttpRequest, file: UploadedFile, longest_side: int) -> Copies:
    """Call it after checking access, and before the action."""
    count_upload(request)
    with in_turn(), _alone_among_workers():
        return resized(file.read(), longest_side)


@contextmanager
def _alone_among_workers() -> Iterator[None]:
    """An empty SQLite file is the lock, since that works on every system and is let go if its holder dies."""
    with closing(sqlite3.connect(settings.DATA_DIR / "pictures.lock", timeout=MOST_SECONDS)) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            raise refusal("busy", "The site is busy with other pictures. Try again in a minute.") from error
        yield
