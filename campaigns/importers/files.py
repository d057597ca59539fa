"""What every file of rules or troops goes through first: a limit on its size, and bytes to text."""

from campaigns.rules.refusal import refusal

MOST_BYTES = 1_000_000


def refuse_large(size: int) -> None:
    if size > MOST_BYTES:
        raise refusal("too-large", "This is larger than the limit of 1 MB.", limit=MOST_BYTES)


def decoded(data: bytes) -> str | None:
    """The text of a file, or None if it is not text."""
    from charset_normalizer import from_bytes  # noqa: PLC0415

    matches = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0)
    # Names in several scripts can make sound UTF-8 look less likely than its misreading.
    as_utf8 = (match for match in matches if match.encoding == "utf_8" and "\0" not in str(match))
    found = next(as_utf8, matches.best())
    return None if found is None or "\0" in str(found) else str(found).lstrip("\ufeff")
