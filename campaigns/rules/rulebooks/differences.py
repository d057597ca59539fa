"""What differs between two rulesets, and whom it touches."""

from collections.abc import Iterator
from dataclasses import dataclass

from campaigns.rules.rulebooks.parts import RulesPart, Values, domain_part, section_parts
from campaigns.rules.rulebooks.playability import ExistingWarlord
from campaigns.rules.rulebooks.ruleset import Ruleset


@dataclass(frozen=True)
class RuleDifference:
    """`before` is None for something added, and `after` for something removed."""

    part: RulesPart
    what: str
    before: str | None
    after: str | None
    row: str = ""
    path: str = ""

    def __str__(self) -> str:
        if self.before is None or self.after is None:
            return f"{self.part.title}: {self.what} {'added' if self.before is None else 'removed'}"
        return f"{self.part.title}: {self.what} from {self.before or 'nothing'} to {self.after or 'nothing'}"

    def touches(self, holder: ExistingWarlord) -> bool:
        section = self.part.section.key
        if self.part.domain:
            return holder.domain == self.part.domain.key
        if section == "ranks" and self.row:
            # A price, or a rank that comes or goes, matters to the one who would buy it next.
            return holder.rank == int(self.row) - (self.path in ("price", ""))
        if section == "motivations":
            return holder.motivation == self.row
        if section == "deeds" and self.path.startswith("values."):
            return self.path == f"values.{holder.motivation}"
        return True


def differences(old: Ruleset, new: Ruleset) -> list[RuleDifference]:
    same = {domain.key for domain in old.domains if domain in new.domains}
    before, after = _parts(old, same), _parts(new, same)
    found = [RuleDifference(part, "the domain", _size(part), None) for key, part in before.items() if key not in after]
    for key, part in after.items():
        found += (
            _within(before[key], part) if key in before else [RuleDifference(part, "the domain", None, _size(part))]
        )
    return found


def _parts(rules: Ruleset, same: set[str]) -> dict[str, RulesPart]:
    domains = [domain_part(rules, domain) for domain in rules.domains if domain.key not in same]
    return {part.key: part for part in (*section_parts(rules), *domains)}


def _size(part: RulesPart) -> str:
    return ", ".join(row["name"].text for row in part.rows.values())


def _within(old: RulesPart, new: RulesPart) -> Iterator[RuleDifference]:
    yield from _changes(new, "", old.values, new.values)
    for key, row in new.rows.items():
        if key in old.rows:
            yield from _changes(new, key, old.rows[key], row)
        else:
            yield RuleDifference(new, row["name"].text, None, _summary(row), key)
    for key, row in old.rows.items():
        if key not in new.rows:
            yield RuleDifference(new, row["name"].text, _summary(row), None, key)
    if [key for key in old.rows if key in new.rows] != [key for key in new.rows if key in old.rows]:
        yield RuleDifference(new, "Order", _size(old), _size(new))


def _changes(part: RulesPart, row: str, old: Values, new: Values) -> Iterator[RuleDifference]:
    for path, value in new.items():
        what = f"{old['name'].text}, {value.setting.label}" if row else value.setting.label
        if path not in old or old[path].raw != value.raw:
            yield RuleDifference(part, what, old[path].text if path in old else None, value.text, row, path)


def _summary(row: Values) -> str:
    return "; ".join(
        f"{value.setting.label}: {value.text}" for path, value in row.items() if path != "name" and value.text
    )
