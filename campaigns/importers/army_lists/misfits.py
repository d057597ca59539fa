"""Rows whose cells do not line up with the header. Read as they stand, they would give wrong figures."""

import re

from campaigns.importers.army_lists.header import Columns
from campaigns.importers.army_lists.troops import TroopReader
from campaigns.importers.tables.cells import is_figure
from campaigns.importers.tables.grids import SheetRow


def open_quote(row: SheetRow) -> str:
    return (
        f"{row.place(row.runs_on or 0)}: a quote mark here runs on over other cells. "
        "Close the quote or, if it is a ditto mark, type the value in full."
    )


def misfit(row: SheetRow, header: SheetRow, columns: Columns, separator: str) -> str:
    """What is wrong with how the row is divided. Empty if nothing is."""
    if len(row.filled) == 1:
        return f"Row {row.number}: it is all in one cell. Separate it as the header is, and close any open quote."
    if separator == "," and (cost := _split_cost(row, header, columns)):
        return (
            f"{row.place(columns['cost'])} (Cost): “{cost}” could be one cost or two cells. "
            f"Write the cost with a point: {cost.replace(',', '.')} or {row.cell(columns['cost'])}.0."
        )
    if separator == " " and len(row.cells) < len(header.cells):
        return (
            f"Row {row.number}: it has fewer cells than the header, and they do not line up with it. "
            "Type - in each empty cell, and leave two spaces between cells."
        )
    if separator and any(row.cells[len(header.cells) :]):
        return (
            f"{row.place(len(row.cells) - 1)}: the row has more cells than the header. "
            "Give each column a heading, and put quotes around a cell that has a separator in it."
        )
    # Figures to the left of the table only number its rows.
    for index in range(min(columns.values()), len(row.cells)):
        if not header.cell(index) and is_figure(row.cell(index)):
            paired = index - 1 == columns.get("stands")
            cure = "If Stands spans two columns, head them Min and Max" if paired else "Give it a heading, or delete it"
            return f"{row.place(index)}: “{row.cell(index)[:30]}” is in a column with no heading. {cure}."
    return ""


def _split_cost(row: SheetRow, header: SheetRow, columns: Columns) -> str:
    """The cost, if the row also makes sense with a decimal comma in it that has pushed the rest along."""
    cost_column = columns["cost"]
    cost = ",".join(row.cells[cost_column : cost_column + 2])
    last_column = max(columns.get(name, 0) for name in ("name", "cost", "stands", "min", "max", "move"))
    if not (re.fullmatch(r"\d+,(50?|[27]5)", cost) and row.cell(last_column + 1)):
        return ""
    before = row.cells[:cost_column]
    after = row.cells[cost_column + 2 :]
    rejoined = SheetRow(row.number, (*before, cost, *after))
    makes_sense = TroopReader(rejoined, header, columns).read(in_army_points=False, may_be_warlord=False)
    return cost if makes_sense else ""
