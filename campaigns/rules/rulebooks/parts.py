"""A ruleset written out value by value, each with its origin."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from campaigns.rules.orders.domain import Domain
from campaigns.rules.rulebooks.origins import Origin, baseline, shipped_domain, shipped_origin
from campaigns.rules.rulebooks.ruleset import Ruleset
from campaigns.rules.rulebooks.section_types import Document, Section, Setting
from campaigns.rules.rulebooks.sections import domain_section, sections


@dataclass(frozen=True)
class Value:
    setting: Setting
    raw: object
    origin: Origin
    # What is shown in its place, if other values leave it unused.
    instead: str = ""

    @property
    def text(self) -> str:
        return self.instead or self.setting.show(self.raw)


Values = dict[str, Value]


@dataclass(frozen=True)
class TableRow:
    """One row as the rules page lays it out: its name, the values noted under that, and those with a column."""

    key: str
    name: Value
    asides: list[Value]
    cells: list[Value]


@dataclass(frozen=True)
class RulesPart:
    """One section of the rules, or one domain. Values are by path, and rows by key."""

    section: Section
    title: str
    values: Values
    rows: dict[str, Values]
    domain: Domain | None = None

    @property
    def key(self) -> str:
        return f"domain-{self.domain.key}" if self.domain else self.section.key

    @property
    def usual_origin(self) -> Origin | None:
        """The origin of most values in its rows."""
        origins = Counter(value.origin for row in self.rows.values() for value in row.values())
        return max(origins, key=origins.__getitem__, default=None)

    @property
    def changed(self) -> int:
        """How many of its values are not the shipped ones."""
        rows = (self.values, *self.rows.values())
        return sum(value.origin == Origin.CHANGED for row in rows for value in row.values())

    @property
    def table_rows(self) -> list[TableRow]:
        return [_table_row(key, *row.values()) for key, row in self.rows.items()]

    @property
    def by_column(self) -> list[tuple[Setting, list[Value]]]:
        return [(column, [_shown(row, column) for row in self.rows.values()]) for column in self.section.columns]


def _table_row(key: str, name: Value, *others: Value) -> TableRow:
    asides = [value for value in others if value.setting.is_aside and value.text]
    return TableRow(key, name, asides, [value for value in others if not value.setting.is_aside])


def _shown(row: Values, column: Setting) -> Value:
    """The value as a table shows it. “Who may ambush” is a dash for a stance that has no ambushes."""
    is_moot = column.path == "ambush_troops" and not row["ambushes"].raw
    return replace(row[column.path], raw="–") if is_moot else row[column.path]


def section_parts(rules: Ruleset) -> list[RulesPart]:
    document = rules.model_dump(mode="json", exclude={"domains"})
    shipped = baseline(rules).model_dump(mode="json", exclude={"domains"})
    parts = {
        section.key: _part(section, document, shipped, partial(shipped_origin, rules, section.key))
        for section in sections(rules)
    }
    _mark_unused_victory(rules, stances=parts["stances"].rows, deeds=parts["deeds"].rows)
    return list(parts.values())


def _mark_unused_victory(rules: Ruleset, stances: dict[str, Values], deeds: dict[str, Values]) -> None:
    """A stance's victory is paid through the deed of winning, whose own values serve only a stance that has none."""
    winning = rules.deed_of_winning
    if not winning:
        for row in stances.values():
            row["victory"] = replace(row["victory"], instead="No deed counts a win")
    elif all(stance.victory is not None for stance in rules.stances):
        row = deeds[winning.key]
        for path in (f"values.{motivation}" for motivation in winning.values):
            row[path] = replace(row[path], instead="By stance")


def domain_part(rules: Ruleset, domain: Domain) -> RulesPart:
    original = shipped_domain(rules, domain.key)
    shipped = original.model_dump(mode="json") if original else {}
    origin_of = partial(shipped_origin, rules, original.origin if original else "")
    part = _part(domain_section(rules.unit), domain.model_dump(mode="json"), shipped, origin_of)
    return replace(part, title=domain.name, domain=domain)


def _part(
    section: Section, document: Document, shipped: Document, origin_of: Callable[[str, str], Origin]
) -> RulesPart:
    """`origin_of` takes a row's key (empty for a value in no row) and a path, and gives a shipped value's origin."""
    values = _values(section.settings, document, shipped, partial(origin_of, ""))
    shipped_rows = section.rows_of(shipped)
    rows = {
        key: _values(section.columns, row, shipped_rows.get(key, {}), partial(origin_of, key))
        for key, row in section.rows_of(document).items()
    }
    return RulesPart(section, section.title, values, rows)


def _is_as_shipped(setting: Setting, raw: object, shipped: Document) -> bool:
    try:
        return bool(raw == setting.get(shipped))
    except (KeyError, TypeError):  # the shipped rules have no such value
        return False


def _values(
    settings: tuple[Setting, ...], document: Document, shipped: Document, origin_of: Callable[[str], Origin]
) -> Values:
    values = {}
    for setting in settings:
        raw = setting.get(document)
        origin = origin_of(setting.path) if _is_as_shipped(setting, raw, shipped) else Origin.CHANGED
        values[setting.path] = Value(setting, raw, origin)
    return values
