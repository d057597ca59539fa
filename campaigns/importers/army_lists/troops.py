"""One row of a table as a troop type."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from pydantic import ValidationError

from campaigns.importers.army_lists import cells, kinds, notes
from campaigns.importers.army_lists.header import Columns, is_min_max, special_columns
from campaigns.importers.tables.grids import SheetRow
from campaigns.rules import points
from campaigns.rules.orders.domain import Kind, Troop
from campaigns.rules.rulebooks.validation import faults

_T = TypeVar("_T")
_DATE_PRONE = {"cost": "1/2", "stands": "6-18", "min": "6-18", "max": "6-18", "move": "6-9"}
_LABELS = {"name": "Unit", "quality": "QT"}
_LONGEST_SPECIAL = 400
_LONGEST_SENTENCE = 200
_RUN_OF_NUMBERS = re.compile(r"[\s,;|][\d½/.]+[\s,;|]+[\d½/.]+[\s,;|]+\d")
_NO_TROOP = re.compile(
    r"(grand |sub[- ]?)?totals?\b.*|\w+ totals?:?|sum:?|#( .*)?|(notes?|n\.?b\.?|remarks?)( \d)?(:.*)?", re.IGNORECASE
)
# A sentence that its commas have cut into cells: “Holds are 4, 6, 8 turns”.
_SENTENCE = re.compile(r"[^,]+ [^,]+ \d+(, \d+)+(, | and | or )\d+ (?!stand|base|element|ap\b|pt|point|to )[a-z][^,]*")
_RESAVE = " If the spreadsheet shows something else there, save it as “CSV UTF-8” or XLSX."


def is_troop(row: SheetRow, columns: Columns) -> bool:
    """Whether a row under the header is meant as a troop type, however faulty, and not as a note."""
    if _NO_TROOP.fullmatch(row.filled[0]) or _SENTENCE.fullmatch(", ".join(row.filled)[:_LONGEST_SENTENCE]):
        return False
    line = [" ".join(row.filled)]
    if len(row.filled) == 2 and (notes.personalities(line) or notes.terrain(line)):
        return False
    if len(row.filled) == 1:
        return bool(_RUN_OF_NUMBERS.search(row.filled[0]))
    figures = [row.cell(columns.get(name)) for name in _DATE_PRONE]
    return (
        any(cells.is_figure(cell) or cells.is_error(cell) for cell in figures)
        or bool(kinds.named(row.cell(columns.get("kind"))))
        or len(row.filled) >= len(columns) - 1 > 2
        or any(re.fullmatch(r"[\d½]+", cell) for cell in row.filled[2:])
    )


@dataclass
class TroopRow:
    """Reads a row, gathering every fault in it. `known` is the troop type that it replaces, which fills its gaps.

    `condition` is a line above it that limits its use, such as “Only after 1150:”.
    """

    row: SheetRow
    header: SheetRow
    columns: Columns
    known: Troop | None = None
    condition: str = ""
    faults: list[str] = field(default_factory=list)

    @property
    def kind_is_given(self) -> bool:
        return not cells.is_blank(self._text("kind")) or bool(kinds.named(self._text("type")))

    @property
    def claim(self) -> tuple[bool, ...]:
        """How strongly this row is marked as the warlord: by the table, by the old list, or by its name."""
        given = kinds.named(self._text("kind")) or kinds.named(self._text("type"))
        known = given or (self.known and self.known.kind)
        return (
            given == Kind.WARLORD,
            known == Kind.WARLORD,
            not known and kinds.hinted(self._words)[:1] == [Kind.WARLORD],
            not known and self._is_the_general,
        )

    @property
    def _is_the_general(self) -> bool:
        """Other games call their one commander so."""
        counts = {self._text(name) for name in ("stands", "min", "max") if name in self.columns}
        return self._text("name").casefold() == "general" and counts <= {"1", "1-1", "1/1"}

    @property
    def _words(self) -> str:
        return f"{self._text('name')[:80]} {self._text('type')[:80]}"

    def read(self, *, in_army_points: bool, has_warlord: bool) -> dict[str, Any] | None:
        """The troop type as a document without its key, or None if there are faults."""
        name, cost = self._cell("name", str), self._cell("cost", cells.cost)
        move = self._cell("move", cells.move, required=False)
        quality = self._cell("quality", cells.quality, required=False)
        least, most = self._stands()
        texts = {"type": self._cell("type", cells.words, required=False), "special": self._special()}
        kind = kinds.named(self._text("type"))
        if not cells.is_blank(self._text("kind")):
            kind = self._cell("kind", kinds.read)
        if self.faults or cost is None:
            return None
        if kind is None:
            guess = kinds.proposed(self._words, cost, most or 0, in_army_points=in_army_points)
            guess = Kind.WARLORD if self._is_the_general else guess
            kind = self.known.kind if self.known else guess
            kind = Kind.LEADER if kind == Kind.WARLORD and (has_warlord or (least, most) != (1, 1)) else kind
        troop = {"name": name, "kind": kind.value, "quality": quality, "move": move} | texts
        if self.known:
            troop |= self.known.model_dump(include={"quality", "move", "type"} - set(self.columns))
            if not self.condition and not special_columns(self.header, self.columns):
                troop["special"] = self.known.special
        return self._checked(troop | {"cost": points.number(cost), "min": least, "max": most})

    def _stands(self) -> tuple[int | None, int | None]:
        if "min" in self.columns:
            return self._cell("min", cells.least), self._cell("max", cells.most)
        text = cells.bare(self._text("stands"))
        if is_min_max(self.header.cell(self.columns["stands"])) and cells.is_pair(text):
            return cells.pair(text)
        return self._cell("stands", cells.stands) or (None, None)

    def _special(self) -> str:
        texts = [self.condition]
        for column in special_columns(self.header, self.columns):
            try:
                cells.refuse_error(self.row.cell(column))
                cells.refuse_ditto(self.row.cell(column))
            except ValueError as error:
                self.faults.append(f"{self.row.place(column)} ({self.header.cell(column)[:30]}): {error}.")
            texts.append(cells.words(self.row.cell(column)))
        special = "; ".join(filter(None, texts))
        if len(special) > _LONGEST_SPECIAL:
            cure = "Move them to a line under the table."
            self._fault("special", f"its special rules are longer than {_LONGEST_SPECIAL} characters. {cure}")
        return special

    def _checked(self, troop: dict[str, Any]) -> dict[str, Any] | None:
        try:
            Troop.model_validate(troop | {"key": "troop"})
        except ValidationError as error:
            for path, fault in faults(error):
                self._fault(str(path[0]) if path else "", fault)
        return None if self.faults else troop

    def _text(self, name: str) -> str:
        return self.row.cell(self.columns.get(name))

    def _cell(self, name: str, reader: Callable[[str], _T], *, required: bool = True) -> _T | None:
        text = self._text(name)
        try:
            if required and not text:
                raise ValueError("it is empty. Type - for no limit" if name in ("min", "max") else "it is empty")
            cells.refuse_error(text)
            cells.refuse_ditto(text)
            if name in _DATE_PRONE:
                text = cells.bare(text)
                cells.refuse_date(text, _DATE_PRONE[name])
            return reader(text)
        except ValueError as error:
            self._fault(name, f"{error}.{_RESAVE if name in _DATE_PRONE and cells.is_garbled(text) else ''}")
            return None

    def _fault(self, name: str, fault: str) -> None:
        place = f"Row {self.row.number}"
        if name in self.columns:
            place = f"{self.row.place(self.columns[name])} ({_LABELS.get(name, name.title())})"
        self.faults.append(f"{place}: {fault}")
