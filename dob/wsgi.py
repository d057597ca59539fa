"""The plain WSGI application, for a server other than `dob serve`."""

import os
from collections.abc import Iterable
from contextlib import ExitStack
from http import HTTPStatus
from typing import IO, Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application

from dob import bodies

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "dob.settings")
settings.QUERY_TIMEOUT = 20
django = get_wsgi_application()


def application(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
    with bodies.spool() as body, ExitStack() as held:
        try:
            _take_in(environ, body, held)
        except bodies.NotTakenIn as refused:
            environ[settings.NOT_TAKEN_IN] = refused.status
        body.seek(0)
        return django(environ | {"wsgi.input": body}, start_response)


def _take_in(environ: dict[str, Any], body: IO[bytes], held: ExitStack) -> None:
    length = environ.get("CONTENT_LENGTH", "")
    promised = int(length) if length.isdecimal() else 0
    if bodies.is_outsize(promised):
        bodies.require_importer(django, environ, promised)
        held.enter_context(bodies.room_for_import(promised))
    while missing := promised - body.tell():
        piece = environ["wsgi.input"].read(min(missing, bodies.PIECE))
        if not piece:
            raise bodies.NotTakenIn(HTTPStatus.BAD_REQUEST)
        bodies.keep(body, piece, promised)
