"""The export of a campaign that has pictures: a zip of its JSON, and of the two copies of each picture."""

import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from io import BytesIO
from pathlib import PurePosixPath
from stat import S_IFREG
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from campaigns.models import Campaign
from campaigns.queries.pictures import SIZES
from campaigns.queries.transfer.writing import export_pieces, exported_pictures
from campaigns.rules.refusal import refusal

RECORD = "campaign.json"
_SIGNATURE = b"PK\x03\x04"
_PIECE = 64 * 1024
# A zip's directory is read in one go, and takes ten times its size in memory. This holds 9,000 pictures.
_LONGEST_READ = 2_000_000


def picture_file(key: str, copy: str) -> str:
    return f"{key}-{copy}.webp"


def write_export(campaign: Campaign, file: IO[bytes]) -> str:
    """Returns the file's extension. `file` must be seekable. Load the campaign, and call this, in one `snapshot`."""
    pictures = exported_pictures(campaign)
    if not pictures.exists():
        write_pieces(export_pieces(campaign), file)
        return "json"
    with ZipFile(file, "w") as archive:
        with archive.open(_entry(RECORD, ZIP_DEFLATED), "w") as record:
            write_pieces(export_pieces(campaign), record)
        for key, *copies in pictures.values_list("key", *SIZES).iterator(1):
            for copy, data in zip(SIZES, copies, strict=True):
                archive.writestr(_entry(f"pictures/{picture_file(key, copy)}", ZIP_STORED), data)
    return "zip"


def write_pieces(pieces: Iterable[bytes], file: IO[bytes]) -> None:
    """`writelines` would keep them all in a spooled file's memory."""
    for piece in pieces:
        file.write(piece)


def _entry(name: str, method: int) -> ZipInfo:
    """It has no date, so that the same campaign gives the same zip."""
    entry = ZipInfo(name)
    entry.compress_type = method
    entry.external_attr = (S_IFREG | 0o644) << 16
    return entry


def is_zip(file: IO[bytes]) -> bool:
    opening = file.read(len(_SIGNATURE))
    file.seek(0)
    return opening == _SIGNATURE


class ZippedFiles:
    """The files of a zip that anyone may have made. Folders are ignored, as some browsers unpack what they download."""

    def __init__(self, file: IO[bytes]) -> None:
        with _damage_refused():
            self._archive = ZipFile(_ShortReads(file))
        self._entries = {PurePosixPath(entry.filename).name: entry for entry in self._archive.infolist()}

    def size(self, name: str) -> int | None:
        """Unpacked, as the zip states it. No more than that is ever read. None if there is no such file."""
        return self._entries[name].file_size if name in self._entries else None

    def read(self, name: str) -> bytes:
        entry = self._entries[name]
        # Other methods unpack without a bound. Packing never makes a file much longer.
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED) or entry.compress_size > entry.file_size + _PIECE:
            raise refusal("zip-method", "This zip file is packed in a way that the site cannot read.")
        data = BytesIO()
        with _damage_refused(), self._archive.open(entry) as stream:
            data.writelines(iter(partial(stream.read, _PIECE), b""))
        return data.getvalue()


class _ShortReads:
    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self.seek = file.seek
        self.tell = file.tell
        self.seekable = file.seekable

    def read(self, size: int = -1, /) -> bytes:
        if size > _LONGEST_READ:
            raise refusal("zip-crowded", "This is not an exported campaign: the zip holds far too many files.")
        return self._file.read(size)


@contextmanager
def _damage_refused() -> Iterator[None]:
    try:
        yield
    except (BadZipFile, EOFError, OSError, OverflowError, RuntimeError, ValueError, zlib.error) as error:
        raise refusal("zip-damaged", "This zip file is damaged or cut short. Download it again.") from error
