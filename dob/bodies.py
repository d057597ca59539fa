"""Taking in the whole body of a request before its view runs, so that half a form is never taken for a whole one."""

import asyncio
import tempfile
from collections.abc import AsyncIterable, Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import IO

from django.conf import settings

PIECE = 64 * 1024
# The longest that a body may take to arrive, even if it never pauses.
MOST_SECONDS = 600
# What the unfinished uploads of one worker may hold on the disk between them.
MOST_BYTES_HELD = 256 * 1024 * 1024


class NotTakenIn(Exception):
    def __init__(self, status: HTTPStatus) -> None:
        self.status = status


def spool(in_memory: int = PIECE) -> IO[bytes]:
    """A nameless file that begins in memory. It is in the data folder, since /tmp may be memory too."""
    return tempfile.SpooledTemporaryFile(in_memory, buffering=0, dir=str(settings.DATA_DIR))


def append(file: IO[bytes], data: bytes) -> None:
    """Write all of `data`. On a disk that is filling, one call may write only a part."""
    end = file.tell() + len(data)
    while missing := end - file.tell():
        file.write(data[-missing:])


def require_within_limit(size: int) -> None:
    if size > settings.MOST_REQUEST_BYTES:
        raise NotTakenIn(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)


def keep(body: IO[bytes], piece: bytes) -> None:
    size = body.tell() + len(piece)
    require_within_limit(size)
    try:
        append(body, piece)
    except OSError as error:
        raise NotTakenIn(HTTPStatus.INSUFFICIENT_STORAGE) from error


class Intake:
    """The bodies that one worker is waiting for. They wait on its event loop, and hold no thread."""

    def __init__(self) -> None:
        self.arriving: dict[asyncio.Timeout, IO[bytes]] = {}

    async def read(self, pieces: AsyncIterable[bytes], body: IO[bytes]) -> None:
        now = asyncio.get_running_loop().time
        latest = now() + MOST_SECONDS
        try:
            async with asyncio.timeout(settings.TRANSFER_TIMEOUT) as timer:
                with self._tracked(timer, body):
                    async for piece in pieces:
                        self._require_room(body.tell() + len(piece))
                        keep(body, piece)
                        timer.reschedule(min(now() + settings.TRANSFER_TIMEOUT, latest))
        except TimeoutError as error:
            raise NotTakenIn(HTTPStatus.REQUEST_TIMEOUT) from error

    def give_up(self) -> None:
        """Wait no longer for any of them, because the server is stopping."""
        for timer in self.arriving:
            if not timer.expired():
                timer.reschedule(0)

    @contextmanager
    def _tracked(self, timer: asyncio.Timeout, body: IO[bytes]) -> Iterator[None]:
        self.arriving[timer] = body
        try:
            yield
        finally:
            del self.arriving[timer]

    def _require_room(self, size: int) -> None:
        """An everyday form stays in memory, so there is always room for it."""
        if size > PIECE and sum(body.tell() for body in self.arriving.values()) > MOST_BYTES_HELD:
            raise NotTakenIn(HTTPStatus.SERVICE_UNAVAILABLE)
