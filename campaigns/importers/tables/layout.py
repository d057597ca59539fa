"""How a sheet looks to its owner, where that differs from the values stored in it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import IO, Any

from openpyxl.utils import coordinate_to_tuple, get_column_letter
from openpyxl.xml.functions import iterparse

from campaigns.importers.army_lists.cells import UNSAVED
from campaigns.importers.tables.grids import MOST_COLUMNS

Records = list[list[str]]


@dataclass
class Layout:
    """Rows and columns are numbered from 1. openpyxl's streaming reader tells none of this.

    A program that does not calculate may save 0 for every formula. It then asks for the workbook to be
    `recalculated` when it is opened.
    """

    recalculated: bool
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    merged: list[str] = field(default_factory=list)
    unsaved: list[tuple[int, int]] = field(default_factory=list)

    def read(self, source: IO[bytes]) -> None:
        number = 0
        for _, element in iterparse(source):
            tag = element.tag.rpartition("}")[2]
            if tag == "row":
                number = int(element.get("r", number + 1))
                self._read_row(element, number)
                element.clear()
            elif tag == "col" and _is_hidden(element, "width"):
                last = min(int(element.get("max")), MOST_COLUMNS)
                self.hidden_columns.update(range(max(int(element.get("min")), 1), last + 1))
            elif tag == "mergeCell":
                self.merged.append(element.get("ref"))

    def _read_row(self, row: Any, number: int) -> None:
        if _is_hidden(row, "ht"):
            self.hidden_rows.add(number)
        column = 0
        for cell in row:
            column = coordinate_to_tuple(cell.get("r"))[1] if cell.get("r") else column + 1
            if cell.find("{*}f") is not None and not self._has_result(cell):
                self.unsaved.append((number, column))

    def _has_result(self, cell: Any) -> bool:
        value = cell.findtext("{*}v")
        if not value:
            return cell.get("t") in ("str", "inlineStr")
        return not (self.recalculated and value == "0")

    def apply(self, records: Records, spend: Callable[[int], None]) -> tuple[str, ...]:
        """Make the records read as the sheet looks. Returns the names of the hidden rows and columns left out."""
        for row, column in self.unsaved:
            _put(records[row - 1], column, UNSAVED)
        self._spread_merged(records, spend)
        rows = [row for row, record in enumerate(records, 1) if row in self.hidden_rows and any(record)]
        for row in rows:
            records[row - 1].clear()
        columns = set()
        for record in records:
            for column, text in enumerate(record, 1):
                if text and column in self.hidden_columns:
                    columns.add(column)
                    _put(record, column, "")
        return (*(f"row {row}" for row in rows), *(f"column {get_column_letter(c)}" for c in sorted(columns)))

    def _spread_merged(self, records: Records, spend: Callable[[int], None]) -> None:
        """A cell merged downwards belongs to each of its rows that has something of its own."""
        copies = []
        for area in self.merged:
            top, left = coordinate_to_tuple(area.partition(":")[0])
            bottom, right = coordinate_to_tuple(area.rpartition(":")[2])
            covered = records[top - 1 : bottom]
            spend(sum(max(len(record), left) for record in covered))
            text = "".join(covered[0][left - 1 : left]) if covered else ""
            for record in covered:
                # LibreOffice keeps what the covered cells held.
                record[left - 1 : right] = [""] * len(record[left - 1 : right])
            for record in covered[:1]:
                _put(record, left, text)
            copies += [(record, left, text) for record in covered[1:]]
        for record, column, text in [copy for copy in copies if any(copy[0])]:
            _put(record, column, text)


def _is_hidden(element: Any, size: str) -> bool:
    return element.get("hidden") in ("1", "true") or element.get(size) == "0"


def _put(record: list[str], column: int, text: str) -> None:
    record.extend([""] * (column - len(record)))
    record[column - 1] = text
