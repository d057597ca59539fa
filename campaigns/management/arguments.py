"""What several commands do with their arguments."""

import sys
from pathlib import Path

from django.core.management import CommandError


def read_input(file: str, most_bytes: int) -> bytes:
    """A file, or standard input for `-`. One byte past the limit is read, so that the caller can tell it is over."""
    try:
        with sys.stdin.buffer if file == "-" else Path(file).open("rb") as stream:
            return stream.read(most_bytes + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from error


def no_such_campaign(slug: str) -> CommandError:
    """The address is written out, since what was typed may be something that no route would reverse."""
    return CommandError(f"There is no campaign at /c/{slug}/.")
