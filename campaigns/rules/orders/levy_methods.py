"""The ways in which a levy is raised: `dice` or `cards` by the site, and `table-dice` or `table-cards` by hand."""

from typing import Literal

LevyMethod = Literal["dice", "cards", "table-dice", "table-cards"]

_AT_THE_TABLE = "table-"


def is_typed_in(method: str) -> bool:
    """Real dice or cards, which the opponent has watched. Such a levy is no secret, and has no seed behind it."""
    return method.startswith(_AT_THE_TABLE)


def by_the_site(method: str) -> str:
    """The same dice or cards, for when the site must roll them itself."""
    return method.removeprefix(_AT_THE_TABLE)


def is_by_cards(method: str) -> bool:
    return by_the_site(method) == "cards"
