"""Finding the table in a sheet. Its cells stay text, to be checked and mended in the preview."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from campaigns.importers.paper_campaign import cells
from campaigns.importers.paper_campaign.headings import LABELS, RESULTS, columns_of, order_of_results, words_of
from campaigns.importers.tables.grids import Grid, SheetRow
from campaigns.rules.refusal import refusal
from campaigns.rules.words import listed
from campaigns.text.csv_files import as_text

MOST_WARLORDS = 100
LONGEST_CELL = 100
_ROWS_ABOVE_HEADINGS = 30
_SUMS = (["total"], ["totals"], ["grand", "total"], ["sum"], ["average"])


class PaperRow(NamedTuple):
    # As the spreadsheet numbers it.
    number: int
    cells: dict[str, str]


@dataclass(frozen=True)
class PaperSheet:
    # By meaning, where each column stands in the sheet.
    columns: dict[str, int]
    rows: list[PaperRow]
    # Sentences about what was not read.
    remarks: list[str]


class _Table(NamedTuple):
    grid: Grid
    headings: SheetRow
    columns: dict[str, list[int]]


def read_sheet(grids: Iterable[Grid]) -> PaperSheet:
    tables = list(_tables(grids))
    if not tables:
        advice = "Put a row of them above the table, such as Player, Warlord, Rank, Honor earned."
        raise refusal("no-headings", f"No column is headed “Player” or “Warlord”. {advice}")
    table = max(tables, key=lambda table: len(table.columns))
    columns = _single_columns(table)
    below = [row for row in table.grid.rows if row.number > table.headings.number]
    _refuse_stray_quotes(below)
    kept = [row for row in below if _is_a_warlord(row, table.headings, columns)]
    if not kept:
        raise refusal("no-rows", f"There is no one below the headings in row {table.headings.number}.")
    if len(kept) > MOST_WARLORDS:
        message = f"This sheet has {len(kept):,} rows, and the limit is {MOST_WARLORDS}. Bring it in a part at a time."
        raise refusal("too-many-rows", message, limit=MOST_WARLORDS)
    has_places = _ranks_are_places(table.headings, columns, kept)
    if has_places:
        del columns["rank"]
    order = order_of_results(table.headings.cell(columns.get("record"))) or RESULTS
    rows = [_paper_row(row, columns, order) for row in kept]
    remarks = [*_unread(table, columns, skipped=len(below) - len(kept)), *_other_sheets(table, tables)]
    if has_places:
        remarks.append("“Rank” runs 1, 2, 3 like places in a league. If it is social rank, head it “Social rank”.")
    return PaperSheet(columns, rows, remarks)


def _ranks_are_places(headings: SheetRow, columns: dict[str, int], rows: list[SheetRow]) -> bool:
    """A column headed only “Rank” that counts up from 1, perhaps with ties."""
    if words_of(headings.cell(columns.get("rank"))) != ["rank"]:
        return False
    found = [re.fullmatch(r"=?([0-9]{1,3})(?:[.=]|st|nd|rd|th)?", row.cell(columns["rank"])) for row in rows]
    places = [int(each[1]) for each in found if each]
    return len(places) == len(rows) and places == sorted(places) and places[0] == 1 < places[-1]


def _tables(grids: Iterable[Grid]) -> Iterator[_Table]:
    """Each row that could be the headings."""
    for grid in grids:
        for row in grid.rows[:_ROWS_ABOVE_HEADINGS]:
            columns = columns_of(row)
            if "player" in columns or "warlord" in columns:
                yield _Table(grid, row, columns)


def _single_columns(table: _Table) -> dict[str, int]:
    for meaning, (first, *others) in table.columns.items():
        if others:
            where = table.headings.place(others[0])
            both = f"“{table.headings.cell(first)}” and “{table.headings.cell(others[0])}”"
            raise refusal("twin-columns", f"{where}: {both} both mean {LABELS[meaning]}. Rename or delete one column.")
    return {meaning: found[0] for meaning, found in table.columns.items()}


def _refuse_stray_quotes(rows: list[SheetRow]) -> None:
    for row in rows:
        if row.runs_on is not None:
            raise refusal("stray-quote", f"{row.place(row.runs_on)} has a quote mark that is not closed. Delete it.")


def _is_a_warlord(row: SheetRow, headings: SheetRow, columns: dict[str, int]) -> bool:
    """Not the headings again, a row of sums, a comment, or something beside the table."""
    if row.cells == headings.cells or not any(map(row.cell, columns.values())):
        return False
    first = row.filled[0]
    return words_of(first) not in _SUMS and not (first.startswith("#") and len(row.filled) == 1)


def _paper_row(row: SheetRow, columns: dict[str, int], order: Sequence[str]) -> PaperRow:
    texts = {meaning: _unguarded(row.cell(index))[:LONGEST_CELL] for meaning, index in columns.items()}
    if "record" in texts:
        with suppress(ValueError):  # The preview says what is wrong with it.
            texts["record"] = "-".join(map(str, cells.record(texts["record"], order).values()))
    return PaperRow(row.number, texts)


def _unguarded(cell: str) -> str:
    """Without the apostrophes that keep a spreadsheet from interpreting it."""
    bare = re.sub(r"([,;][ \"]*)'([=+\-@])", r"\1\2", cell.removeprefix("'"))
    return bare if as_text(bare) == cell else cell


def _unread(table: _Table, columns: dict[str, int], skipped: int) -> Iterator[str]:
    headings = enumerate(table.headings.cells)
    if unread := [f"“{text[:LONGEST_CELL]}”" for index, text in headings if text and index not in columns.values()]:
        yield f"Columns that were not read: {listed(unread)}."
    if skipped:
        yield f"Rows of totals, notes or repeated headings that were passed over: {skipped}."
    yield from table.grid.hidden_remarks


def _other_sheets(table: _Table, tables: list[_Table]) -> Iterator[str]:
    if any(other.grid.sheet != table.grid.sheet for other in tables):
        yield f"Only the sheet “{table.grid.sheet}” was read. For another, copy its table and paste it."
