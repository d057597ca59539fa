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

    def touches(self, warlord: ExistingWarlord) -> bool:
        section = self.part.section.key
        if self.part.domain:
            return warlord.domain == self.part.domain.key
        if section == "ranks" and self.row:
            # A price, or a rank that comes or goes, matters to the one who would buy it next.
            matters_to_buyer = self.path in ("price", "")
            return int(self.row) == (warlord.rank + 1 if matters_to_buyer else warlord.rank)
        if section == "motivations":
            return warlord.motivation == self.row
        if section == "deeds" and self.path.startswith("values."):
            return self.path == f"values.{warlord.motivation}"
        return True


def differences(old: Ruleset, new: Ruleset) -> list[RuleDifference]:
    before = _parts_unlike(old, new)
    after = _parts_unlike(new, old)
    removed = [part for key, part in before.items() if key not in after]
    found = [RuleDifference(part, "the domain", before=_row_names(part), after=None) for part in removed]
    for key, part in after.items():
        if key in before:
            found += _within(before[key], part)
        else:
            found.append(RuleDifference(part, "the domain", before=None, after=_row_names(part)))
    return found


def _parts_unlike(rules: Ruleset, other: Ruleset) -> dict[str, RulesPart]:
    """Writing a part out is slow, so the domains that both share are left out, and so are the sections if all are."""
    shares_sections = rules.model_dump(exclude={"domains"}) == other.model_dump(exclude={"domains"})
    parts = [] if shares_sections else section_parts(rules)
    parts += [domain_part(rules, domain) for domain in rules.domains if domain not in other.domains]
    return {part.key: part for part in parts}


def _row_names(part: RulesPart) -> str:
    return ", ".join(row["name"].text for row in part.rows.values())


def _within(old: RulesPart, new: RulesPart) -> Iterator[RuleDifference]:
    yield from _changes(new, "", old.values, new.values)
    for key, row in new.rows.items():
        if key in old.rows:
            yield from _changes(new, key, old.rows[key], row)
        else:
            yield RuleDifference(new, row["name"].text, before=None, after=_summary(row), row=key)
    for key, row in old.rows.items():
        if key not in new.rows:
            yield RuleDifference(new, row["name"].text, before=_summary(row), after=None, row=key)
    old_order = [key for key in old.rows if key in new.rows]
    new_order = [key for key in new.rows if key in old.rows]
    if old_order != new_order:
        yield RuleDifference(new, "Order", _row_names(old), _row_names(new))


def _changes(part: RulesPart, row: str, old: Values, new: Values) -> Iterator[RuleDifference]:
    for path, value in new.items():
        what = f"{old['name'].text}, {value.setting.label}" if row else value.setting.label
        if path not in old or old[path].raw != value.raw:
            before = old[path].setting.show(old[path].raw) if path in old else None
            unused = " (not used)" if value.instead else ""
            yield RuleDifference(part, what + unused, before, value.setting.show(value.raw), row, path)


def _summary(row: Values) -> str:
    return "; ".join(
        f"{value.setting.label}: {value.text}" for path, value in row.items() if path != "name" and value.text
    )
