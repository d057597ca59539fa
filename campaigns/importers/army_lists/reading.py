"""A table as a proposed domain, for the organizer to confirm."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import PurePath
from typing import Any

from campaigns.importers import files
from campaigns.importers.army_lists import misfits, notes, stacks
from campaigns.importers.army_lists.header import (
    NEEDED,
    Columns,
    columns_of,
    likeness,
    special_columns,
    with_subheadings,
)
from campaigns.importers.army_lists.troops import TroopRow, is_troop
from campaigns.importers.tables.grids import Grid, SheetRow, text_grids
from campaigns.importers.tables.uploads import file_grids
from campaigns.rules import points
from campaigns.rules.orders.domain import LONGEST_SPECIAL_RULES, MOST_TROOP_TYPES, PERSONALITIES, Domain, Kind
from campaigns.rules.refusal import Problem, Refusal, refusal, refuse_any
from campaigns.rules.rulebooks.keys import give_keys, new_key
from campaigns.rules.rulebooks.validation import MOST_SHOWN, validated
from campaigns.rules.words import folded, listed

_USUAL_PERSONALITIES = 3
_WARLORD = {"name": "Warlord", "kind": Kind.WARLORD.value, "cost": 0, "min": 1, "max": 1}


@dataclass
class Proposal:
    """`guessed` names the troops whose kind is a guess. `remarks` say what else was assumed or passed over.

    `over` reads the table again as the new troops of a domain, which supplies whatever the table leaves out.
    """

    domain: Domain
    guessed: set[str]
    remarks: list[str]
    over: Callable[[Domain], "Proposal"]


def read_file(data: bytes, filename: str = "", *, in_army_points: bool = True) -> Proposal:
    title = re.sub(r"[-_\s]+", " ", PurePath(filename).stem)
    return _read(file_grids(data), title, in_army_points)


def read_text(text: str, *, in_army_points: bool = True) -> Proposal:
    files.refuse_large(len(text))
    return _read(text_grids(text), "", in_army_points)


def _read(grids: Iterable[Grid], title: str, in_army_points: bool, old: Domain | None = None) -> Proposal:
    grids = list(grids)
    grid, header, remarks = _table(grids)
    above = [_joined(row, grid) for row in grid.rows if row.number < header.number]
    header, below = _body(grid, header)
    columns = _columns(grid, header, below)
    stacks.refuse_second_list(grid.rows, header, columns)
    asides = {row.number: _joined(row, grid) for row in below if not is_troop(row, columns)}
    rows = [row for row in below if row.number not in asides]
    readers = _readers(below, header, columns, asides, old)
    troops, guessed = _troops(readers, header, grid.separator, in_army_points)
    if not any(troop["kind"] == Kind.WARLORD for troop in troops):
        troops.insert(0, _missing_warlord(troops, old, remarks))
    if len(troops) > MOST_TROOP_TYPES:
        raise refusal("too-many", f"With its warlord, this list is past the limit of {MOST_TROOP_TYPES} troop types.")
    give_keys(troops)
    name = notes.domain_name([*above, grid.sheet, title])
    limits = _limits([*above, *asides.values()], troops, old, remarks)
    if unused := _unused(header, rows, {*columns.values(), *special_columns(header, columns)}):
        remarks.append(f"Columns not used: {listed(unused)}.")
    rules = _special_rules(above, asides, rows[-1].number, remarks) or (old.special_rules if old else "")
    remarks += _hidden(grid)
    remarks += [f"Row {number} was read as a note: “{text[:120]}”" for number, text in asides.items()][:MOST_SHOWN]
    document = {"key": new_key(name, ()), "name": name, "special_rules": rules, "troops": troops}
    return Proposal(
        validated(Domain, document | limits), guessed, remarks, partial(_read, grids, title, in_army_points)
    )


def _hidden(grid: Grid) -> list[str]:
    names = [*grid.hidden[:MOST_SHOWN], *(["more"] if grid.hidden[MOST_SHOWN:] else [])]
    return [f"Hidden in the sheet, and so not read: {listed(names)}."] if names else []


def _columns(grid: Grid, header: SheetRow, below: list[SheetRow]) -> Columns:
    try:
        return columns_of(header, below)
    except Refusal as refused:
        raise refusal("header", " ".join([str(refused), *_hidden(grid)])) from refused


def _readers(
    below: list[SheetRow], header: SheetRow, columns: Columns, asides: dict[int, str], old: Domain | None
) -> list[TroopRow]:
    """A condition holds until the next note or empty row."""
    known = {folded(troop.name): troop for troop in old.troops} if old else {}
    readers = []
    conditions: dict[int, str] = {}
    for row in below:
        if row.number not in asides:
            condition = conditions[row.number] = conditions.get(row.number - 1, "")
            readers.append(TroopRow(row, header, columns, known.get(folded(row.cell(columns["name"]))), condition))
        elif notes.is_condition(asides[row.number]):
            conditions[row.number] = asides[row.number].rstrip(":")
    return readers


def _special_rules(above: list[str], asides: dict[int, str], last_troop: int, remarks: list[str]) -> str:
    """Everything under the table, and the sentences in it and between it and its title."""
    among = [text for number, text in asides.items() if number < last_troop and not notes.is_condition(text)]
    under = [text for number, text in asides.items() if number > last_troop]
    rules = notes.special_rules([*filter(notes.is_sentence, [*above[1:], *among]), *under])
    if len(rules) > LONGEST_SPECIAL_RULES:
        remarks.append(f"The special rules were cut at the limit of {LONGEST_SPECIAL_RULES:,} characters.")
    return re.sub(r"[\x00-\x09\x0b-\x1f]", " ", rules[:LONGEST_SPECIAL_RULES])


def _body(grid: Grid, header: SheetRow) -> tuple[SheetRow, list[SheetRow]]:
    """The whole header, which may take two rows, and the rows under it."""
    below = [row for row in grid.rows if row.number > header.number and not _is_furniture(row, header)]
    refuse_any(Problem("row", misfits.open_quote(row)) for row in below if row.runs_on is not None)
    if below and (whole := with_subheadings(header, below[0])):
        return whole, [row for row in below if row.cells != below[0].cells]
    return header, below


def _unused(header: SheetRow, rows: list[SheetRow], used: set[int]) -> list[str]:
    filled = {index for row in (header, *rows) for index, cell in enumerate(row.cells) if cell}
    return [f"“{header.cell(i)}”" if header.cell(i) else f"column {i + 1} (no heading)" for i in sorted(filled - used)]


def _table(grids: list[Grid]) -> tuple[Grid, SheetRow, list[str]]:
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


def _joined(row: SheetRow, grid: Grid) -> str:
    return (", " if grid.separator == "," else " ").join(row.filled)


def _is_furniture(row: SheetRow, header: SheetRow) -> bool:
    """A ruled line, or the header again."""
    return row.filled == header.filled or all(re.fullmatch(r"[-=_:+ ]+", cell) for cell in row.filled)


def _missing_warlord(troops: list[dict[str, Any]], old: Domain | None, remarks: list[str]) -> dict[str, Any]:
    names = {folded(troop["name"]) for troop in troops}
    if old and folded(old.warlord.name) not in names:
        remarks.append("The list has no warlord, so the present one stays.")
        return old.warlord.model_dump(mode="json", exclude={"key"})
    remarks.append("The list has no warlord, so one has been added at no cost.")
    return _WARLORD | {"name": "The Warlord" if "warlord" in names else "Warlord"}


def _troops(
    readers: list[TroopRow], header: SheetRow, separator: str, in_army_points: bool
) -> tuple[list[dict[str, Any]], set[str]]:
    """The troop types, and the names of those whose kind is a guess."""
    if not readers:
        raise refusal("empty", "There are no troops under the header.")
    if len(readers) > MOST_TROOP_TYPES:
        raise refusal("too-many", f"This list has {len(readers)} troop types; the limit is {MOST_TROOP_TYPES}.")
    troops: dict[int, dict[str, Any]] = {}
    guessed, faults = set(), []
    best_claim = max(reader.claim for reader in readers)
    for reader in readers:
        row = reader.row
        has_warlord = reader.claim < best_claim or any(troop["kind"] == Kind.WARLORD for troop in troops.values())
        if misfit := misfits.misfit(row, header, reader.columns, separator):
            faults.append(misfit)
        elif troop := reader.read(in_army_points=in_army_points, has_warlord=has_warlord):
            faults += _clashes(row.number, troop, troops)
            troops[row.number] = troop
            guessed |= set() if reader.kind_is_given or reader.known else {troop["name"]}
        faults += reader.faults
    refuse_any(Problem("row", fault) for fault in faults)
    return list(troops.values()), guessed


def _clashes(number: int, troop: dict[str, Any], earlier: dict[int, dict[str, Any]]) -> Iterator[str]:
    for other_number, other in earlier.items():
        if folded(other["name"]) == folded(troop["name"]):
            yield f"Row {number}: “{troop['name']}” is also in row {other_number}. Give each its own name."
            return
        if other["kind"] == troop["kind"] == Kind.WARLORD:
            yield f"Row {number}: the warlord is in row {other_number}, and there is only one. Make this a leader."
            return


def _limits(lines: list[str], troops: list[dict[str, Any]], old: Domain | None, remarks: list[str]) -> dict[str, Any]:
    personalities, terrain = notes.personalities(lines), notes.terrain(lines)
    if personalities is None:
        needed = sum(troop["min"] for troop in troops if troop["kind"] in PERSONALITIES)
        personalities = max(old.personalities if old else _USUAL_PERSONALITIES, needed)
        remarks.append(f"No note limits the personalities, so {personalities} is proposed.")
    if terrain is None:
        terrain = old.terrain if old else points.ONE
        if any("terrain" in line.casefold() for line in lines):
            remarks.append(f"The note on terrain gives no multiplier, so ×{points.show(terrain)} is proposed.")
    return {"personalities": personalities, "terrain": points.number(terrain)}
