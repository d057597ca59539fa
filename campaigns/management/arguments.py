"""What several commands do with their arguments."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from django.conf import settings
from django.core.management import CommandError


def read_input(file: str, most_bytes: int) -> bytes:
    """A file, or standard input for `-`. One byte past the limit is read, so that the caller can tell it is over."""
    try:
        with sys.stdin.buffer if file == "-" else Path(file).open("rb") as stream:
            return stream.read(most_bytes + 1)
    except OSError as error:
        raise unreadable(file, error) from error


@contextmanager
def seekable_input(file: str) -> Iterator[IO[bytes]]:
    """A file, or standard input for `-`. What comes through a pipe is kept in the data folder meanwhile."""
    with ExitStack() as stack:
        try:
            stream: IO[bytes] = sys.stdin.buffer if file == "-" else stack.enter_context(Path(file).open("rb"))
            if not stream.seekable():
                kept = stack.enter_context(TemporaryFile(dir=settings.DATA_DIR))
                shutil.copyfileobj(stream, kept)
                kept.seek(0)
                stream = kept
        except OSError as error:
            raise unreadable(file, error) from error
        yield stream


def unreadable(file: str | Path, error: OSError) -> CommandError:
    return CommandError(f"Cannot read {file}: {error.strerror}.")


def no_such_campaign(slug: str) -> CommandError:
    """The address is written out, since what was typed may be something that no route would reverse."""
    return CommandError(f"There is no campaign at /c/{slug}/.")
