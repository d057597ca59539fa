"""Finding the header of a table, and what each column holds."""

import re
from functools import lru_cache

from campaigns.importers.army_lists import kinds
from campaigns.importers.tables.grids import SheetRow
from campaigns.importers.tables.headings import LONGEST_HEADING, heading_words, words_before_brackets
from campaigns.rules.refusal import refusal

# The index of each column, by the field that it holds.
Columns = dict[str, int]
_HEADINGS = {
    "name": "unit, units, unit name, name, troop, troops, troop name",
    # These two hold the names if no other column does.
    "description": "description, descriptions, troop description, unit description",
    "troop type": "troop type, troop types",
    "kind": "kind, kinds",
    # Lists for other games have a column of that game's own types, which is a hint at the kind.
    "type": "type, unit type, class, element type, dbm type, dbmm type, dba type, dbx type, dbm, classification",
    "quality": "qt, q, quality, grade",
    "move": "move, moves, movement, mv",
    "cost": "cost, costs, ap, points, pts, price, ap cost, cost ap, points cost, cost per stand, cost each",
    "stands": "stands, stand, bases, elements, qty, quantity, min max, number of stands, no of stands",
    "min": "min, minimum, min stands, minimum stands, stands min",
    "max": "max, maximum, max stands, maximum stands, stands max",
}
_FIELDS = {heading: field for field, headings in _HEADINGS.items() for heading in headings.split(", ")}
_SPECIAL = re.compile(r"(special( rules?| abilities)?|rules|abilities|traits|notes?|remarks?|comments?|restrictions)")
# Headings with more words in them. They count only where no column has the plain heading.
_COUNTED = r"(?:number|no|of|stands?|bases?|elements?|qty|allowed|available|limits?)"
_WORDY = {
    "cost": re.compile(r"(?!.*\b(total|sum|hit|victory|command|min|max|spent)).*\b(costs?|ap|points?|pts|price)\b.*"),
    "move": re.compile(r".*\b(move|movement)\b.*"),
    "stands": re.compile(rf"({_COUNTED} )*(min(imum)? (to |and )?max(imum)?|stands|bases|elements)( {_COUNTED})*"),
    "min": re.compile(rf"({_COUNTED} )*min(imum)?( {_COUNTED})*"),
    "max": re.compile(rf"({_COUNTED} )*max(imum)?( {_COUNTED})*"),
}
NEEDED = "It needs the columns Unit, Cost, and either Stands or both Min and Max."


def _plain_field(heading: str) -> str | None:
    return _FIELDS.get(heading_words(heading)) or _FIELDS.get(words_before_brackets(heading))


def _wordy_field(heading: str) -> str | None:
    if len(heading) >= LONGEST_HEADING:
        return None
    words = heading_words(heading)
    return next((field for field, pattern in _WORDY.items() if pattern.fullmatch(words)), None)


@lru_cache(maxsize=1024)
def field_of(heading: str) -> str | None:
    """The field that a heading names, if any."""
    # Every heading but Q has two letters together, so this rules out most cells quickly.
    if not re.search(r"[^\W\d]{2}|^[Qq]", heading):
        return None
    return _plain_field(heading) or _wordy_field(heading)


def is_min_max(heading: str) -> bool:
    return bool(re.search(r"(?i)min.{0,8}max", heading))


def special_columns(header: SheetRow, columns: Columns) -> list[int]:
    """The columns with a troop type's special rules. There may be several, such as Special and Notes."""
    found = [index for index, heading in enumerate(header.cells) if _SPECIAL.fullmatch(words_before_brackets(heading))]
    if "description" in columns:
        found.append(columns["description"])
    return sorted(found)


def known_headings(row: SheetRow) -> int:
    return len({field_of(cell) for cell in row.filled} - {None})


def with_subheadings(header: SheetRow, under: SheetRow) -> SheetRow | None:
    """The header with the Min and Max of a second header row written into it, if that is what lies under it."""
    ends = {index: cell for index, cell in enumerate(under.cells) if field_of(cell) in ("min", "max")}
    if len(ends) != 2:
        return None
    width = max(len(header.cells), max(ends) + 1)
    headings = (ends.get(index) or header.cell(index) or under.cell(index) for index in range(width))
    return SheetRow(header.number, tuple(headings))


def _columns_by_heading(header: SheetRow) -> Columns:
    plain = {_plain_field(heading) for heading in header.cells}
    columns: Columns = {}
    for index, heading in enumerate(header.cells):
        field = field_of(heading)
        if field is None or (field in plain and not _plain_field(heading)):
            continue
        if field in columns:
            twins = f"“{header.cells[columns[field]]}” and “{heading}”"
            raise refusal("header", f"Row {header.number}: the columns {twins} mean the same. Remove or rename one.")
        columns[field] = index
    return columns


def _choose_name_and_type_columns(columns: Columns, below: list[SheetRow]) -> None:
    if (troop_type := columns.pop("troop type", None)) is not None:
        has_types = any(kinds.is_dbx_type(row.cell(troop_type)) for row in below)
        is_type = "name" in columns or ("description" in columns and has_types)
        columns.setdefault("type" if is_type else "name", troop_type)
    for stand_in in ("description", "type"):
        if "name" not in columns and stand_in in columns:
            columns["name"] = columns.pop(stand_in)


def columns_of(header: SheetRow, below: list[SheetRow]) -> Columns:
    columns = _columns_by_heading(header)
    _choose_name_and_type_columns(columns, below)
    counts = ("min", "max") if "min" in columns or "max" in columns else ("stands",)
    if absent := [field for field in ("name", "cost", *counts) if field not in columns]:
        names = " or ".join("Unit" if field == "name" else field.title() for field in absent)
        raise refusal("header", f"Row {header.number}: the header has no {names} column. {NEEDED}")
    return columns
