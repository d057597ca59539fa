"""Finding the addresses that people paste into their texts."""

import re

from linkify_it import LinkifyIt
from linkify_it.main import Match
from linkify_it.tlds import TLDS

_ENDINGS = frozenset(ending.lower() for ending in TLDS)


class AddressFinder(LinkifyIt):
    """An address with no scheme needs `www.` or a path, so that a missed space, as in `won.It was`, makes no link."""

    def __init__(self) -> None:
        super().__init__()
        # By itself it would pass over `www.example.club`, and a pattern of every ending is slow. So any word will do
        # here, and what is found is then looked up.
        self.tlds(["[a-z]{3,24}"], keep_old=True)

    def match(self, text: str) -> list[Match] | None:
        return [found for found in super().match(text) or [] if _is_meant(found)] or None


def _is_meant(found: Match) -> bool:
    typed = found.raw.lower()
    if found.schema and typed.startswith(found.schema):
        return True
    is_email = found.schema == "mailto:"
    host = re.split(r"[/:?#]", typed)[0]
    has_real_ending = host.rpartition(".")[2] in _ENDINGS
    return has_real_ending and (is_email or typed.startswith("www.") or "/" in typed)
