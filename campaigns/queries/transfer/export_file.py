"""Reading an export of either kind: JSON alone, or a zip of the JSON and its pictures."""

from collections.abc import Iterable, Iterator
from typing import IO

from campaigns.importers.pictures.copies import Copies, checked
from campaigns.importers.pictures.limits import MOST_COPY_BYTES
from campaigns.queries.pictures import SIZES, quota_bytes
from campaigns.queries.transfer.format import Export, PictureRow
from campaigns.queries.transfer.reading import read_export, refuse_too_large
from campaigns.queries.transfer.zipped import RECORD, ZippedFiles, is_zip, picture_file
from campaigns.rules.refusal import refusal

# Each with its key.
Pictures = Iterable[tuple[str, Copies]]


def read_export_file(file: IO[bytes], *, megabytes: int) -> tuple[Export, Pictures]:
    """`megabytes` limits the JSON. The pictures are read one at a time as they are asked for, so keep `file` open."""
    if is_zip(file):
        return _read_zip(ZippedFiles(file), megabytes)
    # One byte past the limit is enough to tell that the file is too large.
    export = read_export(file.read(megabytes * 1_000_000 + 1), megabytes=megabytes)
    if export.pictures:
        raise refusal("no-pictures", "This campaign has pictures. Import the whole zip file that it came in.")
    return export, ()


def _read_zip(files: ZippedFiles, megabytes: int) -> tuple[Export, Pictures]:
    size = files.size(RECORD)
    if size is None:
        raise refusal("not-export", f"This is not a campaign exported from dob: the zip has no {RECORD}.")
    refuse_too_large(size, megabytes)
    export = read_export(files.read(RECORD), megabytes=megabytes)
    _refuse_over_quota(sum(row.size for row in export.pictures))
    for row in export.pictures:
        _require_copies(files, row)
    return export, _pictures(files, export.pictures)


def _refuse_over_quota(size: int) -> None:
    if size > quota_bytes():
        raise refusal(
            "picture-quota",
            f"This campaign’s pictures come to {size / 1_000_000:.1f} MB, and this site allows a campaign "
            f"{quota_bytes() // 1_000_000} MB. Ask whoever runs the site for more room.",
        )


def _require_copies(files: ZippedFiles, row: PictureRow) -> None:
    """By the sizes that the zip states, before anything is unpacked."""
    sizes = [files.size(picture_file(row.key, copy)) or 0 for copy in SIZES]
    if not all(0 < size <= MOST_COPY_BYTES for size in sizes) or sum(sizes) != row.size:
        raise refusal("picture-missing", f"The picture {row.key} is missing from this zip file, or has been changed.")


def _pictures(files: ZippedFiles, rows: list[PictureRow]) -> Iterator[tuple[str, Copies]]:
    for row in rows:
        yield row.key, checked(*(files.read(picture_file(row.key, copy)) for copy in SIZES))
