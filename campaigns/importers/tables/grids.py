"""A file or a paste as rows of text cells."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from string import ascii_uppercase

from campaigns.importers.tables.aligned import aligned_records
from campaigns.importers.tables.cells import is_figure
from campaigns.rules.orders.domain import LONGEST_SPECIAL_RULES
from campaigns.rules.refusal import Refusal, refusal
from campaigns.rules.words import listed

MOST_ROWS = 2000
MOST_COLUMNS = 52
_MOST_HIDDEN_NAMED = 10
# One more than anything that is kept, so that a cell which is too long is known to be.
_LONGEST_CELL = LONGEST_SPECIAL_RULES + 1
_INVISIBLE = re.compile(r"[\u00ad\u200b\u200e\u200f\u2060\ufeff]")


@dataclass(frozen=True)
class SheetRow:
    """A row with something in it. `number` is the one that a spreadsheet shows beside it.

    `runs_on` is the column in which a stray quote mark has swallowed other cells.
    """

    number: int
    cells: tuple[str, ...]
    runs_on: int | None = None

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    def place(self, column: int) -> str:
        """The cell as a spreadsheet names it. After column Z come AA, AB and so on."""
        alphabets, letter = divmod(column, len(ascii_uppercase))
        prefix = ascii_uppercase[alphabets - 1] if alphabets else ""
        return f"Row {self.number}, cell {prefix}{ascii_uppercase[letter]}{self.number}"

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


@dataclass(frozen=True)
class Grid:
    """One sheet of a workbook, or text as one separator divides it.

    `hidden` names what was left out because the sheet hides it, such as `row 4`.
    """

    rows: list[SheetRow]
    sheet: str = ""
    separator: str = ""
    hidden: tuple[str, ...] = ()

    @property
    def hidden_remarks(self) -> list[str]:
        """A remark on the rows and columns that the sheet hides, if it hides any."""
        if not self.hidden:
            return []
        more = ", among others" if len(self.hidden) > _MOST_HIDDEN_NAMED else ""
        return [f"Hidden in the sheet, and so not read: {listed(self.hidden[:_MOST_HIDDEN_NAMED])}{more}."]


def too_far(where: str) -> Refusal:
    limits = f"{MOST_ROWS:,} rows and {MOST_COLUMNS} columns"
    return refusal("too-far", f"{where} is past the limit of {limits}. Delete it, or paste just the table.")


def _runs_on(record: Sequence[str], separator: str) -> int | None:
    """The column of the first cell in which a stray quote mark has swallowed other cells."""
    for index, cell in enumerate(record):
        if cell == separator or _holds_other_rows(cell, separator):
            return index
    return None


def _holds_other_rows(cell: str, separator: str) -> bool:
    if "\n" not in cell or separator not in cell:
        return False
    pieces = cell[:_LONGEST_CELL].replace("\n", separator).split(separator)
    return sum(is_figure(piece.strip()) for piece in pieces) > 1


def _tidied(cell: str) -> str:
    return " ".join(_INVISIBLE.sub("", cell[:_LONGEST_CELL]).split())


def rows_of(records: Iterable[Sequence[str]], separator: str = "") -> list[SheetRow]:
    rows = []
    for number, record in enumerate(records, 1):
        cells = tuple(_tidied(cell) if cell else "" for cell in record)
        if any(cells):
            if number > MOST_ROWS or any(cells[MOST_COLUMNS:]):
                raise too_far(f"Something in row {number:,}")
            rows.append(SheetRow(number, cells[:MOST_COLUMNS], _runs_on(record, separator) if separator else None))
    return rows


def text_grids(text: str) -> Iterator[Grid]:
    """The text divided in each way that it might be. The one with a header is the right one."""
    text = text.rstrip("\r\n\x1a").rstrip()
    if len(text.splitlines()) > 2 * MOST_ROWS:
        raise too_far("The end of this text")
    for separator in "\t;,|":
        reader = csv.reader(io.StringIO(text, None), delimiter=separator, skipinitialspace=True)
        try:
            yield Grid(rows_of(reader, separator), separator=separator)
        except csv.Error as error:
            raise refusal("unreadable", f"Row {reader.line_num} is past the limit of a row's length.") from error
    yield Grid(rows_of(aligned_records(text)), separator=" ")
