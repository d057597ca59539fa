"""A list of which any one will do."""

from collections.abc import Iterable


def any_of(items: Iterable[str]) -> str:
    """`Ann, Bob or Cat`."""
    *first, last = list(items) or [""]
    return f"{', '.join(first)} or {last}" if first else last
