"""The addresses of named routes."""

from functools import lru_cache

from django.urls import reverse


@lru_cache(maxsize=4096)
def path_to(route: str, *arguments: str | int) -> str:
    """Django's `reverse`, remembered, since an everyday page has dozens of links. The tag `url` is this function."""
    return reverse(route, args=arguments)
