"""Gzip for what the site writes. It is zlib-ng's, which takes under half the time of Django's for the same size."""

import re
import secrets
from collections.abc import Callable, Iterable, Iterator
from io import BytesIO

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.utils.cache import patch_vary_headers
from zlib_ng.gzip_ng import GzipNGFile

Response = HttpResponse | StreamingHttpResponse

_IS_TEXT = re.compile(r"text/|application/(json|toml|[\w.]+\+xml)")
_LEVEL = 6
_FEWEST_BYTES = 200
_MOST_PADDING = 100


def compress_text(get_response: Callable[[HttpRequest], Response]) -> Callable[[HttpRequest], Response]:
    def middleware(request: HttpRequest) -> Response:
        response = get_response(request)
        if _is_worth_compressing(response):
            patch_vary_headers(response, ["Accept-Encoding"])
            if "gzip" in request.headers.get("Accept-Encoding", ""):
                _compress(response)
        return response

    return middleware


def _is_worth_compressing(response: Response) -> bool:
    if not _IS_TEXT.match(response.get("Content-Type", "")):
        return False
    return isinstance(response, StreamingHttpResponse) or len(response.content) >= _FEWEST_BYTES


def _compress(response: Response) -> None:
    if isinstance(response, StreamingHttpResponse):
        response.streaming_content = _gzipped(iter(response))
        del response["Content-Length"]
    else:
        response.content = b"".join(_gzipped([response.content]))
        response["Content-Length"] = len(response.content)
    response["Content-Encoding"] = "gzip"


def _gzipped(pieces: Iterable[bytes]) -> Iterator[bytes]:
    # A name of random length keeps the size of a page from giving its secrets away, as in the BREACH attack.
    padding = "a" * secrets.randbelow(_MOST_PADDING)
    output = BytesIO()
    with GzipNGFile(padding, "wb", _LEVEL, output, mtime=0) as file:
        for piece in pieces:
            file.write(piece)
            if output.tell():
                yield _drained(output)
    yield _drained(output)


def _drained(output: BytesIO) -> bytes:
    written = output.getvalue()
    output.seek(0)
    output.truncate()
    return written
