"""`Setting` and `Section`, with which `sections` describes a ruleset for the page, the editor and the TOML file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import reduce
from operator import getitem
from typing import Any, Literal

from campaigns.rules import points

Document = dict[str, Any]


@dataclass(frozen=True)
class Setting:
    """One value of a rules document. Its bounds are checked by the models in `ruleset` and `domain`."""

    # Dotted, from the top of the document or of its row.
    path: str
    label: str
    type: Literal["text", "lines", "whole", "points", "choice"] = "whole"
    help: str = ""
    choices: Mapping[Any, str] = field(default_factory=dict)
    # How an empty value reads, if it may be empty.
    blank: str | None = None
    # It has no effect under the other settings, so the rules page leaves it out.
    dormant: bool = False
    # The number that the document holds for an empty value, where it is not left out.
    empty: int | None = None
    # Most rows leave it empty.
    optional: bool = False

    @property
    def is_aside(self) -> bool:
        """Whether the rules page puts it under its row's name, and not in a column."""
        return bool(self.choices) or self.optional

    @property
    def is_listed(self) -> bool:
        """Whether the rules page lists it. A domain's name, texts and retirement are shown elsewhere."""
        return not self.dormant and self.path not in ("name", "description", "retired", "special_rules")

    def is_empty(self, value: Any) -> bool:
        return value in (None, "", self.empty)

    def get(self, document: Document) -> Any:
        return reduce(getitem, self.path.split("."), document)

    def put(self, document: Document, value: Any) -> None:
        *tables, name = self.path.split(".")
        for table in tables:
            document = document.setdefault(table, {})
        document[name] = value

    def show(self, value: Any) -> str:
        if self.is_empty(value):
            return self.blank or ""
        if self.type == "points":
            return points.show(points.parse(str(value)))
        return self.choices.get(value, str(value))


@dataclass(frozen=True)
class Section:
    """Some single settings, and perhaps a list of rows that is named `rows` in the document."""

    key: str
    title: str
    intro: str
    settings: tuple[Setting, ...] = ()
    rows: str = ""
    noun: str = ""
    columns: tuple[Setting, ...] = ()

    def rows_of(self, document: Document) -> dict[str, Document]:
        """Rows by key. A rank has none: it is known by its number."""
        return {row.get("key", str(number)): row for number, row in enumerate(document.get(self.rows, ()), 1)}


def choice(path: str, label: str, choices: Mapping[Any, str], help: str = "") -> Setting:
    return Setting(path, label, "choice", help, choices)
