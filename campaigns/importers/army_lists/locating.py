"""Finding the army list in a file or a paste: its sheet, its header, its troop rows and the notes around them."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from campaigns.importers.army_lists import misfits, stacks
from campaigns.importers.army_lists.header import (
    NEEDED,
    Columns,
    columns_of,
    known_headings,
    special_columns,
    with_subheadings,
)
from campaigns.importers.army_lists.troops import is_troop
from campaigns.importers.tables.grids import Grid, SheetRow
from campaigns.rules.refusal import Problem, Refusal, refusal, refuse_any


@dataclass(frozen=True)
class ArmyTable:
    grid: Grid
    header: SheetRow
    columns: Columns
    lines_above: list[str]
    troop_rows: list[SheetRow]
    # The rows under the header that are not troop types, as text, by row number.
    notes: dict[int, str]
    other_sheets_have_lists: bool

    @property
    def unused_columns(self) -> list[str]:
        """The columns that have something in them and are not read, named for the organizer."""
        used = {*self.columns.values(), *special_columns(self.header, self.columns)}
        filled = {index for row in (self.header, *self.troop_rows) for index, cell in enumerate(row.cells) if cell}
        return [self._column_name(index) for index in sorted(filled - used)]

    def _column_name(self, index: int) -> str:
        heading = self.header.cell(index)
        return f"“{heading}”" if heading else f"column {index + 1} (no heading)"


class _HeaderMatch(NamedTuple):
    grid: Grid
    header: SheetRow


def find_table(grids: list[Grid]) -> ArmyTable:
    """`grids` are the sheets of a workbook, of which the first with a header is read, or the ways to divide a text."""
    matches = _header_matches(grids)
    is_workbook = any(match.grid.sheet for match in matches)
    grid, first_header_row = matches[0] if is_workbook else max(matches, key=lambda match: known_headings(match.header))
    header, below = _header_and_body(grid, first_header_row)
    columns = _columns(grid, header, below)
    stacks.refuse_second_list(grid.rows, header, columns)
    notes = {row.number: _as_line(row, grid) for row in below if not is_troop(row, columns)}
    return ArmyTable(
        grid=grid,
        header=header,
        columns=columns,
        lines_above=[_as_line(row, grid) for row in grid.rows if row.number < header.number],
        troop_rows=[row for row in below if row.number not in notes],
        notes=notes,
        other_sheets_have_lists=is_workbook and len(matches) > 1,
    )


def _header_matches(grids: list[Grid]) -> list[_HeaderMatch]:
    """The first row of each grid that has three known headings or, if no grid has such a row, two."""
    for wanted in (3, 2):
        matches = []
        for grid in grids:
            if header := next((row for row in grid.rows if known_headings(row) >= wanted), None):
                matches.append(_HeaderMatch(grid, header))
        if matches:
            return matches
    if not any(grid.rows for grid in grids):
        raise refusal("empty", f"There is no table here: it is empty. {NEEDED}")
    raise refusal("header", f"No header row was found. {NEEDED} Separate them with tabs, commas or semicolons.")


def _header_and_body(grid: Grid, header: SheetRow) -> tuple[SheetRow, list[SheetRow]]:
    """The whole header, which may take two rows, and the rows under it."""
    below = [row for row in grid.rows if row.number > header.number and not _is_ruled_line_or_header(row, header)]
    refuse_any(Problem("row", misfits.open_quote(row)) for row in below if row.runs_on is not None)
    if below and (whole := with_subheadings(header, below[0])):
        subheadings = below[0].cells
        return whole, [row for row in below if row.cells != subheadings]
    return header, below


def _is_ruled_line_or_header(row: SheetRow, header: SheetRow) -> bool:
    return row.filled == header.filled or all(re.fullmatch(r"[-=_:+ ]+", cell) for cell in row.filled)


def _columns(grid: Grid, header: SheetRow, below: list[SheetRow]) -> Columns:
    try:
        return columns_of(header, below)
    except Refusal as refused:
        # The missing column may be a hidden one.
        raise refusal("header", " ".join([str(refused), *grid.hidden_remarks])) from refused


def _as_line(row: SheetRow, grid: Grid) -> str:
    separator = ", " if grid.separator == "," else " "
    return separator.join(row.filled)
