"""Keys for things that an organizer adds. A key stays when its thing is renamed."""

import re
import unicodedata
from collections.abc import Container, Iterable
from itertools import count
from typing import Any

from campaigns.rules.domain import RESERVED_KEYS


def new_key(name: str, taken: Container[str]) -> str:
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    stem = "-".join(re.findall(r"[a-z0-9]+", plain[:50])) or "item"
    keys = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(key for key in keys if key not in taken and key not in RESERVED_KEYS)


def give_keys(rows: list[dict[str, Any]], retired: Iterable[str] = ()) -> None:
    """Give a key to each row that has none. `retired` keys are those of things being removed."""
    taken = {*retired, *(row.get("key", "") for row in rows)}
    for row in rows:
        row["key"] = row.get("key") or new_key(row["name"], taken)
        taken.add(row["key"])
