"""The addresses of named routes."""

from functools import lru_cache
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse


@lru_cache(maxsize=4096)
def path_to(route: str, *arguments: str | int) -> str:
    """Django's `reverse`, remembered, since an everyday page has dozens of links."""
    return reverse(route, args=arguments)


def absolute(request: HttpRequest, path: str) -> str:
    """A URL that another device can open."""
    return f"{settings.SITE_URL}{path}" if settings.SITE_URL else request.build_absolute_uri(path)


def links_are_local(request: HttpRequest) -> bool:
    """Whether an `absolute` URL would work only on the computer that runs the site."""
    return urlsplit(absolute(request, "/")).hostname in ("localhost", "127.0.0.1", "::1")
