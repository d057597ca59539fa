"""The two copies of a picture, and a check of them that decodes nothing."""

import struct
from typing import NamedTuple

from campaigns.importers.pictures.limits import MAP_SIDE, MOST_COPY_BYTES, SMALL_SIDE
from campaigns.rules.refusal import refusal

# The start of a lossy WebP file that has a single chunk, and so no room for metadata or animation.
_HEADER = struct.Struct("<4sI8sI3x3sHH")
_MARKS = (b"RIFF", b"WEBPVP8 ", b"\x9d\x01\x2a")
_BEFORE_FILE_CONTENTS = 8
_BEFORE_CHUNK_CONTENTS = 20


class Copies(NamedTuple):
    # Of the large copy.
    width: int
    height: int
    large: bytes
    small: bytes

    @property
    def size(self) -> int:
        return len(self.large) + len(self.small)


def checked(large: bytes, small: bytes) -> Copies:
    """Refuse anything that is not shaped like the decoder's own work."""
    large_dimensions = _dimensions(large, MAP_SIDE)
    if not large_dimensions or not _dimensions(small, SMALL_SIDE):
        raise refusal("picture-copy", "A picture in this file is damaged, or was not saved by this site.")
    return Copies(*large_dimensions, large, small)


def _dimensions(copy: bytes, longest_side: int) -> tuple[int, int] | None:
    if not _HEADER.size <= len(copy) <= MOST_COPY_BYTES:
        return None
    riff, file_length, kind, chunk_length, start_code, width, height = _HEADER.unpack_from(copy)
    padded_length = chunk_length + chunk_length % 2
    is_whole = len(copy) == _BEFORE_FILE_CONTENTS + file_length == _BEFORE_CHUNK_CONTENTS + padded_length
    fits = 0 < width <= longest_side and 0 < height <= longest_side
    return (width, height) if (riff, kind, start_code) == _MARKS and is_whole and fits else None
