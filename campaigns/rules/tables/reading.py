"""A table as a proposed domain, for the organizer to confirm."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Any

from campaigns.rules import files, points
from campaigns.rules.domain import MOST_TROOP_TYPES, PERSONALITIES, Domain, Kind
from campaigns.rules.faults import MOST_SHOWN, validated
from campaigns.rules.keys import give_keys, new_key
from campaigns.rules.refusal import Problem, refusal, refuse_any
from campaigns.rules.tables import notes
from campaigns.rules.tables.grids import Grid, Row, text_grids
from campaigns.rules.tables.header import NEEDED, Columns, columns_of, likeness
from campaigns.rules.tables.troops import TroopRow, is_troop
from campaigns.rules.tables.workbook import WAY_OUT, workbook_grids
from campaigns.rules.words import folded, listed

_USUAL_PERSONALITIES = 3
_WARLORD = {"name": "Warlord", "kind": Kind.WARLORD.value, "cost": 0, "min": 1, "max": 1}
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old Office file (XLS or DOC), or a workbook with a password",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"{\\rtf": "a word processor's file",
    b"<": "a web page or an XML file",
}


@dataclass
class Proposal:
    """`guessed` names the troops whose kind is a guess. `remarks` say what else was assumed or passed over."""

    domain: Domain
    guessed: set[str] = field(default_factory=set)
    remarks: list[str] = field(default_factory=list)


def read_file(data: bytes, filename: str = "", *, in_army_points: bool = True) -> Proposal:
    files.refuse_large(len(data))
    title = re.sub(r"[-_\s]+", " ", PurePath(filename).stem)
    if data.startswith(b"PK\x03\x04"):
        return _read(workbook_grids(data), title, in_army_points)
    other = next((name for start, name in _OTHER_FORMATS.items() if data.startswith(start)), None)
    if other or (text := files.decoded(data)) is None:
        raise refusal("format", f"This is {other or 'not a table that can be read'}. {WAY_OUT}")
    return _read(text_grids(text), title, in_army_points)


def read_text(text: str, *, in_army_points: bool = True) -> Proposal:
    files.refuse_large(len(text))
    return _read(text_grids(text), "", in_army_points)


def _read(grids: Iterable[Grid], title: str, in_army_points: bool) -> Proposal:
    grid, header, remarks = _table(list(grids))
    columns = columns_of(header)
    above = [_joined(row, grid) for row in grid.rows if row.number < header.number]
    below = [row for row in grid.rows if row.number > header.number and not _is_furniture(row, header)]
    rows = [row for row in below if is_troop(row, columns)]
    asides = {row.number: _joined(row, grid) for row in below if not is_troop(row, columns)}
    troops, guessed = _troops(rows, columns, len(header.cells) if grid.separator else None, in_army_points)
    if not any(troop["kind"] == Kind.WARLORD for troop in troops):
        troops.insert(0, _WARLORD | {"name": "The Warlord" if "warlord" in _names(troops) else "Warlord"})
        remarks.append("The list has no warlord, so one has been added at no cost.")
    if len(troops) > MOST_TROOP_TYPES:
        raise refusal("too-many", f"With its warlord, this list is past the limit of {MOST_TROOP_TYPES} troop types.")
    give_keys(troops)
    name = notes.domain_name([*above, grid.sheet, title])
    limits = _limits([*above, *asides.values()], troops, remarks)
    if unused := [f"“{cell}”" for index, cell in enumerate(header.cells) if cell and index not in columns.values()]:
        remarks.append(f"Columns not used: {listed(unused)}.")
    remarks += [f"Row {number} was read as a note: “{text[:120]}”" for number, text in asides.items()][:MOST_SHOWN]
    domain = validated(Domain, {"key": new_key(name, ()), "name": name, "troops": troops} | limits)
    return Proposal(domain, guessed, remarks)


def _table(grids: list[Grid]) -> tuple[Grid, Row, list[str]]:
    """The grid that holds the table, and its header: the first row with three known headings, or failing that two."""
    for wanted in (3, 2):
        headers = ((grid, next((row for row in grid.rows if likeness(row) >= wanted), None)) for grid in grids)
        if found := [(grid, row) for grid, row in headers if row]:
            grid, header = found[0] if found[0][0].sheet else max(found, key=lambda pair: likeness(pair[1]))
            several = grid.sheet and len(found) > 1
            return grid, header, [f"Several sheets hold a list. Only “{grid.sheet}” was read."] if several else []
    if not any(grid.rows for grid in grids):
        raise refusal("empty", f"There is no table here: it is empty. {NEEDED}")
    raise refusal("header", f"No header row was found. {NEEDED} Separate them with tabs, commas or semicolons.")


def _joined(row: Row, grid: Grid) -> str:
    return (", " if grid.separator == "," else " ").join(row.filled)


def _is_furniture(row: Row, header: Row) -> bool:
    """A ruled line, or the header again."""
    return row.filled == header.filled or all(re.fullmatch(r"[-=_:+ ]+", cell) for cell in row.filled)


def _names(troops: list[dict[str, Any]]) -> set[str]:
    return {folded(troop["name"]) for troop in troops}


def _troops(
    rows: list[Row], columns: Columns, width: int | None, in_army_points: bool
) -> tuple[list[dict[str, Any]], set[str]]:
    """The troop types, and the names of those whose kind is a guess."""
    if not rows:
        raise refusal("empty", "There are no troops under the header.")
    if len(rows) > MOST_TROOP_TYPES:
        raise refusal("too-many", f"This list has {len(rows)} troop types; the limit is {MOST_TROOP_TYPES}.")
    troops: dict[int, dict[str, Any]] = {}
    guessed, faults = set(), []
    for row in rows:
        reader = TroopRow(row, columns)
        has_warlord = any(troop["kind"] == Kind.WARLORD for troop in troops.values())
        if misfit := _misfit(row, width):
            faults.append(misfit)
        elif troop := reader.read(in_army_points=in_army_points, has_warlord=has_warlord):
            faults += _clashes(row.number, troop, troops)
            troops[row.number] = troop
            guessed |= set() if reader.kind_is_given else {troop["name"]}
        faults += reader.faults
    refuse_any(Problem("row", fault) for fault in faults)
    return list(troops.values()), guessed


def _misfit(row: Row, width: int | None) -> str:
    if len(row.filled) == 1:
        return f"Row {row.number}: it is all in one cell. Separate it as the header is, and close any open quote."
    if width and any(row.cells[width:]):
        return f"Row {row.number}: it has more cells than the header. Put quotes around a name or a 0,5 with a comma."
    return ""


def _clashes(number: int, troop: dict[str, Any], earlier: dict[int, dict[str, Any]]) -> Iterator[str]:
    for other_number, other in earlier.items():
        if folded(other["name"]) == folded(troop["name"]):
            yield f"Row {number}: “{troop['name']}” is also in row {other_number}. Give each its own name."
            return
        if other["kind"] == troop["kind"] == Kind.WARLORD:
            yield f"Row {number}: the warlord is in row {other_number}, and there is only one. Make this a leader."
            return


def _limits(lines: list[str], troops: list[dict[str, Any]], remarks: list[str]) -> dict[str, Any]:
    personalities, terrain = notes.personalities(lines), notes.terrain(lines)
    if personalities is None:
        needed = sum(troop["min"] for troop in troops if troop["kind"] in PERSONALITIES)
        personalities = max(_USUAL_PERSONALITIES, needed)
        remarks.append(f"No note limits the personalities, so {personalities} is proposed.")
    return {"personalities": personalities, "terrain": points.number(points.ONE if terrain is None else terrain)}
