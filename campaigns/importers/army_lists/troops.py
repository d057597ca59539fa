"""One row of a table as a troop type."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from pydantic import ValidationError

from campaigns.importers.army_lists import cells, kinds, notes
from campaigns.importers.army_lists.header import Columns, is_min_max, special_columns
from campaigns.importers.tables.cells import bare, is_error, is_figure
from campaigns.importers.tables.grids import SheetRow
from campaigns.rules import points
from campaigns.rules.orders.domain import Kind, Troop
from campaigns.rules.rulebooks.field_types import LONGEST_NOTE
from campaigns.rules.rulebooks.validation import faults

# A troop type as a domain's document holds it.
TroopDocument = dict[str, Any]
_T = TypeVar("_T")
# The columns of figures, each with an example of a value that a spreadsheet turns into a date.
_FIGURE_COLUMNS = {"cost": "1/2", "stands": "6-18", "min": "6-18", "max": "6-18", "move": "6-9"}
_LABELS = {"name": "Unit", "quality": "QT"}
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
    figures = [row.cell(columns.get(name)) for name in _FIGURE_COLUMNS]
    has_figure = any(is_figure(cell) or is_error(cell) for cell in figures)
    has_kind = kinds.named(row.cell(columns.get("kind"))) is not None
    is_nearly_full = len(columns) > 3 and len(row.filled) >= len(columns) - 1
    has_misplaced_number = any(re.fullmatch(r"[\d½]+", cell) for cell in row.filled[2:])
    return has_figure or has_kind or is_nearly_full or has_misplaced_number


class WarlordClaim(NamedTuple):
    """The signs that a row is the warlord, strongest first. The row with the greatest claim is taken for him."""

    stated: bool
    stated_or_in_old_list: bool
    named_like_one: bool
    is_the_general: bool


@dataclass
class TroopReader:
    """Reads a row, gathering every fault in it. `replaced` is the old list's troop type, which fills its gaps.

    `condition` is a line above it that limits its use, such as “Only after 1150:”.
    """

    row: SheetRow
    header: SheetRow
    columns: Columns
    replaced: Troop | None = None
    condition: str = ""
    faults: list[str] = field(default_factory=list)

    @property
    def kind_is_guessed(self) -> bool:
        is_stated = not cells.is_blank(self._text("kind")) or kinds.named(self._text("type"))
        return not is_stated and not self.replaced

    @property
    def warlord_claim(self) -> WarlordClaim:
        stated = kinds.named(self._text("kind")) or kinds.named(self._text("type"))
        known = stated or (self.replaced and self.replaced.kind)
        return WarlordClaim(
            stated=stated == Kind.WARLORD,
            stated_or_in_old_list=known == Kind.WARLORD,
            named_like_one=not known and next(iter(kinds.hinted(self._name_and_type)), None) == Kind.WARLORD,
            is_the_general=not known and self._is_the_general,
        )

    @property
    def _is_the_general(self) -> bool:
        """Whether it is a single stand named “General”, which is what other games call the warlord."""
        counts = {self._text(name) for name in ("stands", "min", "max") if name in self.columns}
        return self._text("name").casefold() == "general" and counts <= {"1", "1-1", "1/1"}

    @property
    def _name_and_type(self) -> str:
        return f"{self._text('name')[:80]} {self._text('type')[:80]}"

    def read(self, *, in_army_points: bool, may_be_warlord: bool) -> TroopDocument | None:
        """The troop type without its key, or None if there are faults."""
        name = self._cell("name", str)
        cost = self._cell("cost", cells.cost)
        move = self._cell("move", cells.move, required=False)
        quality = self._cell("quality", cells.quality, required=False)
        least, most = self._stands()
        other_games_type = self._cell("type", cells.words, required=False)
        special = self._special()
        kind = self._stated_kind()
        if self.faults or cost is None:
            return None
        if kind is None:
            kind = self._likely_kind(cost, most or 0, in_army_points=in_army_points)
            is_one_stand = least == most == 1
            if kind == Kind.WARLORD and not (may_be_warlord and is_one_stand):
                kind = Kind.LEADER
        troop = {
            "name": name,
            "kind": kind.value,
            "quality": quality,
            "move": move,
            "cost": points.number(cost),
            "min": least,
            "max": most,
            "type": other_games_type,
            "special": special,
        }
        return self._checked(troop | self._kept_from_old_list())

    def _stated_kind(self) -> Kind | None:
        if cells.is_blank(self._text("kind")):
            return kinds.named(self._text("type"))
        return self._cell("kind", kinds.read)

    def _likely_kind(self, cost: int, most: int, *, in_army_points: bool) -> Kind:
        if self.replaced:
            return self.replaced.kind
        if self._is_the_general:
            return Kind.WARLORD
        return kinds.proposed(self._name_and_type, cost, most, in_army_points=in_army_points)

    def _kept_from_old_list(self) -> TroopDocument:
        """The values of the replaced troop type for which the table has no column."""
        if not self.replaced:
            return {}
        kept = self.replaced.model_dump(include={"quality", "move", "type"} - set(self.columns))
        if not self.condition and not special_columns(self.header, self.columns):
            kept["special"] = self.replaced.special
        return kept

    def _stands(self) -> tuple[int | None, int | None]:
        if "min" in self.columns:
            return self._cell("min", cells.least), self._cell("max", cells.most)
        text = bare(self._text("stands"))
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
        if len(special) > LONGEST_NOTE:
            cure = "Move them to a line under the table."
            self._fault("special", f"its special rules are longer than {LONGEST_NOTE} characters. {cure}")
        return special

    def _checked(self, troop: TroopDocument) -> TroopDocument | None:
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
            if name in _FIGURE_COLUMNS:
                text = bare(text)
                cells.refuse_date(text, _FIGURE_COLUMNS[name])
            return reader(text)
        except ValueError as error:
            advice = _RESAVE if name in _FIGURE_COLUMNS and cells.is_garbled(text) else ""
            self._fault(name, f"{error}.{advice}")
            return None

    def _fault(self, name: str, fault: str) -> None:
        place = f"Row {self.row.number}"
        if name in self.columns:
            place = f"{self.row.place(self.columns[name])} ({_LABELS.get(name, name.title())})"
        self.faults.append(f"{place}: {fault}")
