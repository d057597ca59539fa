"""Finding the addresses that people paste into their texts."""

from linkify_it import LinkifyIt
from linkify_it.main import Match


class AddressFinder(LinkifyIt):
    """An address with no scheme needs `www.` or a path, so that a missed space, as in `won.It was`, makes no link."""

    def match(self, text: str) -> list[Match] | None:
        return [found for found in super().match(text) or [] if _is_meant(found)] or None


def _is_meant(found: Match) -> bool:
    return bool(found.schema) or found.raw.lower().startswith("www.") or "/" in found.raw
