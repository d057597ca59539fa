"""Compressing a page that is mostly a map."""

from gzip import GzipFile
from io import BytesIO
from secrets import randbelow

from django.http import HttpRequest, HttpResponse
from django.middleware.gzip import GZipMiddleware, re_accepts_gzip
from django.utils.cache import patch_vary_headers

# Long runs of numbers are slow to compress. This takes half the time of Django's level, 6, for a twentieth more bytes.
_LEVEL = 4


def lightly_compressed(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """As `GZipMiddleware` does, it hides the exact length behind a file name of random length."""
    if not re_accepts_gzip.search(request.headers.get("Accept-Encoding", "")):
        return response
    padding = "a" * randbelow(GZipMiddleware.max_random_bytes)
    compressed = BytesIO()
    with GzipFile(padding, "wb", _LEVEL, compressed, mtime=0) as file:
        file.write(response.content)
    response.content = compressed.getvalue()
    response["Content-Encoding"] = "gzip"
    patch_vary_headers(response, ["Accept-Encoding"])
    return response
