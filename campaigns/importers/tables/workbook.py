"""The sheets of an XLSX workbook, read within fixed bounds on memory and time."""

import io
import re
import warnings
import zipfile
from collections.abc import Callable
from datetime import date, time, timedelta
from functools import partial
from typing import Any

from campaigns.importers.tables.grids import Grid, rows_of, too_far
from campaigns.rules.refusal import Refusal, refusal

MOST_UNPACKED = 5_000_000
_MOST_TAGS = 200_000
_MOST_PARTS = 200
_MOST_MERGES = 10_000
# Empty cells count too: a far-off one makes the reader pad out everything before it.
_MOST_CELLS = 300_000
WAY_OUT = "Save it as XLSX or “CSV UTF-8”, or copy the table and paste it."


def workbook_grids(data: bytes) -> list[Grid]:
    import openpyxl  # noqa: PLC0415

    try:
        with warnings.catch_warnings(action="ignore"):
            plain = _unpacked(data)
            if plain.getvalue().count(b"mergeCell ") > _MOST_MERGES:
                raise refusal("too-large", f"This workbook has over {_MOST_MERGES:,} merged ranges. {WAY_OUT}")
            recalculated = bool(re.search(rb'<(\w+:)?calcPr [^<>]*fullCalcOnLoad="(1|true)"', plain.getvalue()))
            book = openpyxl.load_workbook(plain, read_only=True, data_only=True, keep_links=False)
            allowance = _CellAllowance()
            sheets = [sheet for sheet in book.worksheets[:_MOST_PARTS] if sheet.sheet_state == "visible"]
            return [_grid(sheet, partial(allowance.spend, sheet.title), recalculated=recalculated) for sheet in sheets]
    except Refusal:
        raise
    except Exception as error:  # openpyxl has no error type of its own for a damaged file
        raise refusal("unreadable", f"This is not an XLSX workbook, or it is damaged. {WAY_OUT}") from error


def _unpacked(data: bytes) -> io.BytesIO:
    """The workbook's XML, uncompressed. The sizes that an archive declares are not trusted."""
    copy = io.BytesIO()
    room = MOST_UNPACKED
    tags = 0
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(copy, "w") as plain:
        parts = [part for part in packed.infolist() if part.filename.endswith((".xml", ".rels"))]
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile("No spreadsheet compresses in this way.")
            with packed.open(part) as stream:
                content = stream.read(room + 1)
            room -= len(content)
            tags += content.count(b"<")
            if room < 0 or tags > _MOST_TAGS or len(parts) > _MOST_PARTS:
                message = "This workbook unpacks to more than the limit of 5 MB or 200,000 XML tags."
                raise refusal("too-large", f"{message} Copy the table into a new workbook, or paste it.")
            plain.writestr(part.filename, content)
    return copy


class _CellAllowance:
    """How many more cells may be looked at, over all the sheets of a workbook."""

    def __init__(self) -> None:
        self.left = _MOST_CELLS

    def spend(self, sheet_title: str, cells: int) -> None:
        self.left -= cells
        if self.left < 0:
            raise too_far(f"A cell of the sheet “{sheet_title}”")


def _grid(sheet: Any, spend: Callable[[int], None], *, recalculated: bool) -> Grid:
    from campaigns.importers.tables.layout import Layout  # noqa: PLC0415

    # The size that a sheet declares may be wrong in either direction.
    sheet.reset_dimensions()
    records = []
    for values in sheet.iter_rows(values_only=True):
        spend(len(values) or 1)
        records.append([_text(value) for value in values])
    layout = Layout(recalculated)
    with sheet._get_source() as source:
        layout.read(source)
    hidden = layout.apply(records, spend)
    return Grid(rows_of(records), sheet=sheet.title, hidden=hidden)


def _text(value: object) -> str:
    if isinstance(value, date):
        return f"{value:%Y-%m-%d}"
    if isinstance(value, time | timedelta):
        return str(value)
    if isinstance(value, float):
        return f"{value:.10g}"
    return "" if value is None else str(value)
