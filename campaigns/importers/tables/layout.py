"""How a sheet looks to its owner, where that differs from the values stored in it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import IO, Any

from openpyxl.utils import coordinate_to_tuple, get_column_letter
from openpyxl.xml.functions import iterparse

from campaigns.importers.tables.cells import UNSAVED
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
            _namespace, _, tag = element.tag.rpartition("}")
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
            if coordinate := cell.get("r"):
                _, column = coordinate_to_tuple(coordinate)
            else:
                column += 1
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
        row_names = [f"row {row}" for row in rows]
        column_names = [f"column {get_column_letter(column)}" for column in sorted(columns)]
        return (*row_names, *column_names)

    def _spread_merged(self, records: Records, spend: Callable[[int], None]) -> None:
        """A cell merged downwards is copied into each of its rows that has something else in it."""
        copies = []
        for area in self.merged:
            top_left, _, bottom_right = area.partition(":")
            top, left = coordinate_to_tuple(top_left)
            bottom, right = coordinate_to_tuple(bottom_right or top_left)
            covered = records[top - 1 : bottom]
            if not covered:
                continue
            spend(sum(max(len(record), left) for record in covered))
            top_record, *lower_records = covered
            text = top_record[left - 1] if left <= len(top_record) else ""
            for record in covered:
                # LibreOffice keeps what the covered cells held.
                record[left - 1 : right] = [""] * len(record[left - 1 : right])
            _put(top_record, left, text)
            copies += [(record, left, text) for record in lower_records]
        # Decided before any is made, since a copy would make an empty row look filled.
        wanted = [(record, column, text) for record, column, text in copies if any(record)]
        for record, column, text in wanted:
            _put(record, column, text)


def _is_hidden(element: Any, size: str) -> bool:
    return element.get("hidden") in ("1", "true") or element.get(size) == "0"


def _put(record: list[str], column: int, text: str) -> None:
    record.extend([""] * (column - len(record)))
    record[column - 1] = text
