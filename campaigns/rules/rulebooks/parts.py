"""A ruleset written out value by value, each with its origin."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from campaigns.rules.orders.domain import Domain
from campaigns.rules.rulebooks.origins import Origin, baseline, shipped_origin, shipped_twin
from campaigns.rules.rulebooks.ruleset import Ruleset
from campaigns.rules.rulebooks.sections import domain_section, sections
from campaigns.rules.rulebooks.settings import Document, Section, Setting


@dataclass(frozen=True)
class Value:
    setting: Setting
    raw: object
    origin: Origin

    @property
    def text(self) -> str:
        return self.setting.show(self.raw)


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
        return origins.most_common(1)[0][0] if origins else None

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
    """A stance with no ambushes has no one who may ambush."""
    is_moot = column.path == "ambush_troops" and not row["ambushes"].raw
    return replace(row[column.path], raw="–") if is_moot else row[column.path]


def section_parts(rules: Ruleset) -> list[RulesPart]:
    document, shipped = (each.model_dump(mode="json", exclude={"domains"}) for each in (rules, baseline(rules)))
    return [RulesPart(s, s.title, *_contents(rules, s, s.key, document, shipped)) for s in sections(rules)]


def domain_part(rules: Ruleset, domain: Domain) -> RulesPart:
    section, twin = domain_section(rules.unit), shipped_twin(rules, domain.key)
    shipped = twin.model_dump(mode="json") if twin else {}
    contents = _contents(rules, section, twin.origin if twin else "", domain.model_dump(mode="json"), shipped)
    return RulesPart(section, domain.name, *contents, domain)


def _contents(
    rules: Ruleset, section: Section, name: str, document: Document, shipped: Document
) -> tuple[Values, dict[str, Values]]:
    def origins(row: str) -> Callable[[str], Origin]:
        return lambda path: shipped_origin(rules, name, row, path)

    shipped_rows = section.rows_of(shipped)
    return _values(section.settings, document, shipped, origins("")), {
        key: _values(section.columns, row, shipped_rows.get(key, {}), origins(key))
        for key, row in section.rows_of(document).items()
    }


def _values(
    settings: tuple[Setting, ...], document: Document, shipped: Document, origin_of: Callable[[str], Origin]
) -> Values:
    values = {}
    for setting in settings:
        raw, origin = setting.get(document), Origin.CHANGED
        with suppress(KeyError, TypeError):
            origin = origin_of(setting.path) if raw == setting.get(shipped) else origin
        values[setting.path] = Value(setting, raw, origin)
    return values
