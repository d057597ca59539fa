"""Finding the header of a table, and what each column holds."""

import re

from campaigns.rules.refusal import refusal
from campaigns.rules.tables.grids import Row

Columns = dict[str, int]
_HEADINGS = {
    "name": "unit, units, unit name, name, troop, troops, troop name, troop type, troop types",
    "kind": "kind, kinds",
    # Lists for other games have a column of that game's own types, which is a hint at the kind.
    "type": "type, unit type, class",
    "quality": "qt, q, quality, grade",
    "move": "move, moves, movement, mv",
    "cost": "cost, costs, ap, points, pts, price, ap cost, cost ap, points cost, cost per stand, cost each",
    "stands": "stands, stand, bases, elements, qty, quantity, min max, number of stands, no of stands",
    "min": "min, minimum, min stands, minimum stands, stands min",
    "max": "max, maximum, max stands, maximum stands, stands max",
}
_FIELDS = {heading: field for field, headings in _HEADINGS.items() for heading in headings.split(", ")}
NEEDED = "It needs the columns Unit, Cost, and either Stands or both Min and Max."


def field_of(heading: str) -> str | None:
    """What a heading names. A remark in brackets, as in `Cost (AP)`, is left out if that helps."""
    readings = (
        " ".join(re.findall(r"[^\W_]+", text)) for text in (heading.casefold(), heading.casefold().split("(")[0])
    )
    return next((_FIELDS[reading] for reading in readings if reading in _FIELDS), None)


def likeness(row: Row) -> int:
    """How many known headings a row has."""
    return len({field_of(cell) for cell in row.filled} - {None})


def with_subheadings(header: Row, under: Row) -> Row | None:
    """The header with the Min and Max of a second header row written into it, if that is what lies under it."""
    ends = {index: cell for index, cell in enumerate(under.cells) if field_of(cell) in ("min", "max")}
    if len(ends) != 2:
        return None
    width = max(len(header.cells), max(ends) + 1)
    return Row(
        header.number, tuple(ends.get(index) or header.cell(index) or under.cell(index) for index in range(width))
    )


def columns_of(header: Row) -> Columns:
    columns: Columns = {}
    for index, heading in enumerate(header.cells):
        if (field := field_of(heading)) in columns:
            twins = f"“{header.cells[columns[str(field)]]}” and “{heading}”"
            raise refusal("header", f"Row {header.number}: the columns {twins} mean the same. Remove or rename one.")
        if field:
            columns[field] = index
    if "name" not in columns and "type" in columns:
        columns["name"] = columns.pop("type")
    counts = ("min", "max") if "min" in columns or "max" in columns else ("stands",)
    if absent := [field for field in ("name", "cost", *counts) if field not in columns]:
        names = " or ".join("Unit" if field == "name" else field.title() for field in absent)
        raise refusal("header", f"Row {header.number}: the header has no {names} column. {NEEDED}")
    return columns
