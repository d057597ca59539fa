"""Taking in the whole body of a request before its view runs, so that half a form is never taken for a whole one."""

import asyncio
import io
import shutil
import tempfile
import threading
from collections.abc import AsyncIterable, Callable, Iterator
from contextlib import closing, contextmanager
from http import HTTPStatus
from typing import IO, Any

from django.conf import settings

from campaigns.paths import path_to
from campaigns.queries.transfer.limits import most_import_bytes

PIECE = 64 * 1024
# The longest that a body may take to arrive, even if it never pauses. An outsize import has longer, in proportion.
MOST_SECONDS = 600
# What the unfinished uploads of one worker may hold on the disk between them.
MOST_BYTES_HELD = 256 * 1024 * 1024
# How many imports that are larger than any other request one worker takes at once. They are held besides the above.
MOST_LARGE_IMPORTS = 2
# Such an import is on the disk as the body, as Django's copy of the file, and in the database.
_COPIES_OF_AN_IMPORT = 3

_large_imports = threading.BoundedSemaphore(MOST_LARGE_IMPORTS)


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


def is_outsize(size: int) -> bool:
    return bool(size > settings.MOST_REQUEST_BYTES)


def require_importer(django: Callable[..., Any], environ: dict[str, Any], promised: int) -> None:
    """Only an import may be outsize. Before any of it is read, ask Django whether this browser may open that page."""
    if environ["PATH_INFO"] != path_to("import_campaign") or promised > most_import_bytes():
        raise NotTakenIn(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
    question = environ | {"REQUEST_METHOD": "HEAD", "CONTENT_LENGTH": "0", "wsgi.input": io.BytesIO()}
    # A script's request would be told of the way to the sign-in page in a header, with status 200.
    question.pop("HTTP_HX_REQUEST", None)
    with closing(django(question, lambda status, headers: None)) as answer:
        if answer.status_code >= HTTPStatus.INTERNAL_SERVER_ERROR:
            raise NotTakenIn(HTTPStatus.SERVICE_UNAVAILABLE)
        if answer.status_code != HTTPStatus.OK:
            raise NotTakenIn(HTTPStatus.FORBIDDEN)


@contextmanager
def room_for_import(size: int) -> Iterator[None]:
    """Hold it until the request has been answered."""
    if shutil.disk_usage(settings.DATA_DIR).free < _COPIES_OF_AN_IMPORT * size:
        raise NotTakenIn(HTTPStatus.INSUFFICIENT_STORAGE)
    if not _large_imports.acquire(blocking=False):
        raise NotTakenIn(HTTPStatus.SERVICE_UNAVAILABLE)
    try:
        yield
    finally:
        _large_imports.release()


def keep(body: IO[bytes], piece: bytes, promised: int) -> None:
    """`promised` is the length that the request stated. If that is outsize, `require_importer` has allowed it."""
    size = body.tell() + len(piece)
    if size > promised and is_outsize(size):
        raise NotTakenIn(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
    try:
        append(body, piece)
    except OSError as error:
        raise NotTakenIn(HTTPStatus.INSUFFICIENT_STORAGE) from error


class Intake:
    """The bodies that one worker is waiting for. They wait on its event loop, and hold no thread."""

    def __init__(self) -> None:
        # Each with the length that it promised.
        self.arriving: dict[asyncio.Timeout, tuple[IO[bytes], int]] = {}

    async def read(self, pieces: AsyncIterable[bytes], body: IO[bytes], promised: int) -> None:
        now = asyncio.get_running_loop().time
        latest = now() + MOST_SECONDS * max(promised / settings.MOST_REQUEST_BYTES, 1)
        try:
            async with asyncio.timeout(settings.TRANSFER_TIMEOUT) as timer:
                with self._tracked(timer, body, promised):
                    async for piece in pieces:
                        self._require_room(body.tell() + len(piece))
                        keep(body, piece, promised)
                        timer.reschedule(min(now() + settings.TRANSFER_TIMEOUT, latest))
        except TimeoutError as error:
            raise NotTakenIn(HTTPStatus.REQUEST_TIMEOUT) from error

    def give_up(self) -> None:
        """Wait no longer for any of them, because the server is stopping."""
        for timer in self.arriving:
            if not timer.expired():
                timer.reschedule(0)

    @contextmanager
    def _tracked(self, timer: asyncio.Timeout, body: IO[bytes], promised: int) -> Iterator[None]:
        self.arriving[timer] = (body, promised)
        try:
            yield
        finally:
            del self.arriving[timer]

    def _require_room(self, size: int) -> None:
        """An everyday form stays in memory, so there is always room for it."""
        held = (body.tell() for body, promised in self.arriving.values() if not is_outsize(promised))
        if size > PIECE and sum(held) > MOST_BYTES_HELD:
            raise NotTakenIn(HTTPStatus.SERVICE_UNAVAILABLE)
