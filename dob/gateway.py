"""Between Granian and Django. The event loop waits for slow networks, and a few threads do nothing but run views.

Granian's own WSGI mode reads a body on the view's thread, with no time limit, so this uses its RSGI mode.
"""

import asyncio
import signal
import sys
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http import HTTPStatus
from types import FrameType
from typing import IO, Any, NamedTuple

from django.conf import settings
from granian.rsgi import RSGIProtocolClosed, RSGIReadError, Scope

from dob import bodies

THREADS = 4
# A streamed answer that is longer than this waits for its reader on the disk.
ANSWER_IN_MEMORY = 1024 * 1024

Environ = dict[str, Any]
Headers = list[tuple[str, str]]


class _SpooledAnswer(NamedTuple):
    """A streamed response, written out in full and waiting to be sent."""

    status: int
    headers: Headers
    file: IO[bytes]


class Gateway:
    def __init__(self, django: Callable[..., Any]) -> None:
        self.django = django
        self.threads = ThreadPoolExecutor(THREADS, "view")
        self.intake = bodies.Intake()

    def __rsgi_init__(self) -> None:
        """Granian calls this once it has its signal handlers. A stalled upload must not hold up its stopping."""
        granian_handler = signal.getsignal(signal.SIGTERM)

        def stop(number: int, frame: FrameType | None) -> None:
            asyncio.get_event_loop().call_soon_threadsafe(self.intake.give_up)
            if callable(granian_handler):
                granian_handler(number, frame)

        signal.signal(signal.SIGTERM, stop)

    async def __rsgi__(self, scope: Scope, protocol: Any) -> None:
        environ = _environ(scope)
        with bodies.spool() as body, ExitStack() as held:
            try:
                await self._take_in(environ, protocol, body, held)
            except bodies.NotTakenIn as refused:
                environ[settings.NOT_TAKEN_IN] = refused.status
            environ["CONTENT_LENGTH"] = str(body.tell())
            environ["wsgi.input"] = body
            body.seek(0)
            unsent = await asyncio.get_running_loop().run_in_executor(self.threads, self._answer, environ, protocol)
        if unsent:
            await _send_file(protocol, unsent.status, unsent.headers, unsent.file)

    async def _take_in(self, environ: Environ, protocol: Any, body: IO[bytes], held: ExitStack) -> None:
        if environ["REQUEST_METHOD"] in ("GET", "HEAD"):
            return
        promised = int(environ.get("CONTENT_LENGTH", 0))
        if bodies.is_outsize(promised):
            loop = asyncio.get_running_loop()
            await loop.run_in_executor(self.threads, bodies.require_importer, self.django, environ, promised)
            held.enter_context(bodies.room_for_import(promised))
        try:
            await self.intake.read(protocol.reader(), body, promised)
        except RSGIReadError as error:
            raise bodies.NotTakenIn(HTTPStatus.BAD_REQUEST) from error
        if body.tell() < promised:
            raise bodies.NotTakenIn(HTTPStatus.BAD_REQUEST)

    def _answer(self, environ: Environ, protocol: Any) -> _SpooledAnswer | None:
        """Run the view, and hand its answer to Granian. A streamed one is returned instead, in a file."""
        headers: Headers = []
        response = self.django(environ, lambda status, given: headers.extend(_trimmed(given)))
        with closing(response):
            if not response.streaming:
                protocol.write_bytes(response.status_code, headers, response.content)
                return None
            file = bodies.spool(ANSWER_IN_MEMORY)
            for piece in response:
                bodies.append(file, piece)
        return _SpooledAnswer(response.status_code, headers, file)


def _trimmed(headers: Iterable[tuple[str, str]]) -> Headers:
    """Django begins each cookie with a space."""
    return [(name, value.strip()) for name, value in headers]


async def _send_file(protocol: Any, status: int, headers: Headers, file: IO[bytes]) -> None:
    with file:
        size = file.tell()
        file.seek(0)
        if size <= ANSWER_IN_MEMORY:
            protocol.write_bytes(status, headers, file.read())
            return
        writer = protocol.writer(status, headers)
        try:
            while piece := file.read(bodies.PIECE):
                await asyncio.wait_for(writer.write_bytes(piece), settings.TRANSFER_TIMEOUT)
        except (TimeoutError, RSGIProtocolClosed):
            writer.abort()


def _environ(scope: Scope) -> Environ:
    host, _, port = scope.server.rpartition(":")
    client, _, _ = scope.client.rpartition(":")
    environ = {
        "REQUEST_METHOD": scope.method,
        "SCRIPT_NAME": "",
        "PATH_INFO": scope.path.encode().decode("latin-1"),
        "QUERY_STRING": scope.query_string.encode().decode("latin-1"),
        "SERVER_NAME": host,
        "SERVER_PORT": port,
        "SERVER_PROTOCOL": f"HTTP/{scope.http_version}",
        "REMOTE_ADDR": client.strip("[]"),
        "wsgi.url_scheme": scope.scheme,
        "wsgi.errors": sys.stderr,
    }
    for name, value in scope.headers.items():
        # X_Forwarded_For would otherwise pass for the proxy's X-Forwarded-For.
        if "_" not in name:
            _add_header(environ, name, value)
    if scope.authority:
        environ.setdefault("HTTP_HOST", scope.authority)
    return environ


def _add_header(environ: Environ, name: str, value: str) -> None:
    key = name.upper().replace("-", "_")
    if key not in ("CONTENT_TYPE", "CONTENT_LENGTH"):
        key = f"HTTP_{key}"
    if key.startswith("HTTP_") and key in environ:
        separator = "; " if name == "cookie" else ","
        value = environ[key] + separator + value
    environ[key] = value
