"""A table as a proposed domain, for the organizer to confirm."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import PurePath

from campaigns.importers import files
from campaigns.importers.army_lists import misfits, notes
from campaigns.importers.army_lists.locating import ArmyTable, find_table
from campaigns.importers.army_lists.troops import TroopDocument, TroopReader
from campaigns.importers.tables.grids import text_grids
from campaigns.importers.tables.uploads import file_grids
from campaigns.rules import points
from campaigns.rules.orders.domain import LONGEST_SPECIAL_RULES, MOST_TROOP_TYPES, PERSONALITIES, Domain, Kind
from campaigns.rules.refusal import Problem, refusal, refuse_any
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
    return _propose(find_table(file_grids(data)), title, in_army_points)


def read_text(text: str, *, in_army_points: bool = True) -> Proposal:
    files.refuse_large(len(text))
    return _propose(find_table(list(text_grids(text))), "", in_army_points)


def _propose(table: ArmyTable, file_title: str, in_army_points: bool, old: Domain | None = None) -> Proposal:
    """`old` is the domain whose troops the table replaces. Each step adds to `remarks` whatever it has to assume."""
    remarks = []
    if table.other_sheets_have_lists:
        remarks.append(f"Several sheets hold a list. Only “{table.grid.sheet}” was read.")
    troops, guessed = _troops(table, old, in_army_points)
    if not any(troop["kind"] == Kind.WARLORD for troop in troops):
        troops.insert(0, _missing_warlord(troops, old, remarks))
    if len(troops) > MOST_TROOP_TYPES:
        raise refusal("too-many", f"With its warlord, this list is past the limit of {MOST_TROOP_TYPES} troop types.")
    give_keys(troops)

    name = notes.domain_name([*table.lines_above, table.grid.sheet, file_title])
    lines = [*table.lines_above, *table.notes.values()]
    personalities = _most_personalities(lines, troops, old, remarks)
    terrain = _terrain(lines, old, remarks)
    if unused := table.unused_columns:
        remarks.append(f"Columns not used: {listed(unused)}.")
    special_rules = _special_rules(table, remarks)
    if old and not special_rules:
        special_rules = old.special_rules
    remarks += table.grid.hidden_remarks
    remarks += [f"Row {number} was read as a note: “{text[:120]}”" for number, text in table.notes.items()][:MOST_SHOWN]

    document = {
        "key": new_key(name, taken=()),
        "name": name,
        "personalities": personalities,
        "terrain": points.number(terrain),
        "special_rules": special_rules,
        "troops": troops,
    }
    over = partial(_propose, table, file_title, in_army_points)
    return Proposal(validated(Domain, document), guessed, remarks, over)


def _readers(table: ArmyTable, old: Domain | None) -> list[TroopReader]:
    old_troops = {folded(troop.name): troop for troop in old.troops} if old else {}
    # By row number. A condition holds until the next note or empty row.
    conditions = {number: text.rstrip(":") for number, text in table.notes.items() if notes.is_condition(text)}
    readers = []
    for row in table.troop_rows:
        conditions[row.number] = conditions.get(row.number - 1, "")
        replaced = old_troops.get(folded(row.cell(table.columns["name"])))
        readers.append(TroopReader(row, table.header, table.columns, replaced, conditions[row.number]))
    return readers


def _special_rules(table: ArmyTable, remarks: list[str]) -> str:
    """Every note under the last troop type. Among the troops, or between the title and the header, only sentences."""
    last_troop = table.troop_rows[-1].number
    after_title = table.lines_above[1:]
    among = [text for number, text in table.notes.items() if number < last_troop and not notes.is_condition(text)]
    under = [text for number, text in table.notes.items() if number > last_troop]
    sentences = [line for line in after_title + among if notes.is_sentence(line)]
    rules = notes.special_rules(sentences + under)
    if len(rules) > LONGEST_SPECIAL_RULES:
        remarks.append(f"The special rules were cut at the limit of {LONGEST_SPECIAL_RULES:,} characters.")
    return re.sub(r"[\x00-\x09\x0b-\x1f]", " ", rules[:LONGEST_SPECIAL_RULES])


def _missing_warlord(troops: list[TroopDocument], old: Domain | None, remarks: list[str]) -> TroopDocument:
    names = {folded(troop["name"]) for troop in troops}
    if old and folded(old.warlord.name) not in names:
        remarks.append("The list has no warlord, so the present one stays.")
        return old.warlord.model_dump(mode="json", exclude={"key"})
    remarks.append("The list has no warlord, so one has been added at no cost.")
    return _WARLORD | {"name": "The Warlord" if "warlord" in names else "Warlord"}


def _troops(table: ArmyTable, old: Domain | None, in_army_points: bool) -> tuple[list[TroopDocument], set[str]]:
    """The troop types, and the names of those whose kind is a guess."""
    readers = _readers(table, old)
    if not readers:
        raise refusal("empty", "There are no troops under the header.")
    if len(readers) > MOST_TROOP_TYPES:
        raise refusal("too-many", f"This list has {len(readers)} troop types; the limit is {MOST_TROOP_TYPES}.")
    troops_by_row: dict[int, TroopDocument] = {}
    guessed = set()
    faults = []
    best_claim = max(reader.warlord_claim for reader in readers)
    for reader in readers:
        row = reader.row
        warlord_found = any(troop["kind"] == Kind.WARLORD for troop in troops_by_row.values())
        may_be_warlord = reader.warlord_claim == best_claim and not warlord_found
        if misfit := misfits.misfit(row, table.header, table.columns, table.grid.separator):
            faults.append(misfit)
        elif troop := reader.read(in_army_points=in_army_points, may_be_warlord=may_be_warlord):
            faults += _clashes(row.number, troop, troops_by_row)
            troops_by_row[row.number] = troop
            if reader.kind_is_guessed:
                guessed.add(troop["name"])
        faults += reader.faults
    refuse_any(Problem("row", fault) for fault in faults)
    return list(troops_by_row.values()), guessed


def _clashes(number: int, troop: TroopDocument, earlier: dict[int, TroopDocument]) -> Iterator[str]:
    for other_number, other in earlier.items():
        if folded(other["name"]) == folded(troop["name"]):
            yield f"Row {number}: “{troop['name']}” is also in row {other_number}. Give each its own name."
            return
        if other["kind"] == troop["kind"] == Kind.WARLORD:
            yield f"Row {number}: the warlord is in row {other_number}, and there is only one. Make this a leader."
            return


def _most_personalities(lines: list[str], troops: list[TroopDocument], old: Domain | None, remarks: list[str]) -> int:
    if (stated := notes.personalities(lines)) is not None:
        return stated
    needed: int = sum(troop["min"] for troop in troops if troop["kind"] in PERSONALITIES)
    proposed = max(old.personalities if old else _USUAL_PERSONALITIES, needed)
    remarks.append(f"No note limits the personalities, so {proposed} is proposed.")
    return proposed


def _terrain(lines: list[str], old: Domain | None, remarks: list[str]) -> int:
    if (stated := notes.terrain(lines)) is not None:
        return stated
    proposed = old.terrain if old else points.ONE
    if any("terrain" in line.casefold() for line in lines):
        remarks.append(f"The note on terrain gives no multiplier, so ×{points.show(proposed)} is proposed.")
    return proposed
