"""Keys for things that an organizer adds. A key stays when its thing is renamed."""

import hashlib
import re
import unicodedata
from collections.abc import Container, Iterable
from itertools import count
from typing import Any

from campaigns.rules.orders.domain import RESERVED_KEYS


def _stem(name: str) -> str:
    """The name's Latin letters and digits. If it has none, or has letters of another script, a hash is added."""
    spelled = unicodedata.normalize("NFKD", name)
    words = re.findall(r"[a-z0-9]+", spelled.encode("ascii", "ignore").decode().lower()[:45])
    if not words or any(char.isalpha() and "LATIN" not in unicodedata.name(char, "") for char in spelled):
        words.append(hashlib.sha256(spelled.casefold().encode()).hexdigest()[:8])
    return "-".join(words)


def new_key(name: str, taken: Container[str]) -> str:
    stem = _stem(name)
    keys = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(key for key in keys if key not in taken and key not in RESERVED_KEYS)


def give_keys(rows: list[dict[str, Any]], retired: Iterable[str] = ()) -> None:
    """Give a key to each row that has none. `retired` keys belong to things being removed, and are not used again."""
    taken = {*retired, *(row.get("key", "") for row in rows)}
    for row in rows:
        row["key"] = row.get("key") or new_key(row["name"], taken)
        taken.add(row["key"])
