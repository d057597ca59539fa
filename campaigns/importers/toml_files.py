"""Rules and domains as commented TOML files."""

import re
import textwrap
import tomllib
from collections.abc import Iterator
from itertools import groupby

from campaigns.importers import files
from campaigns.rules import points
from campaigns.rules.orders.domain import Domain
from campaigns.rules.refusal import refusal
from campaigns.rules.rulebooks.origins import Origin
from campaigns.rules.rulebooks.parts import RulesPart, Value, Values, domain_part, section_parts
from campaigns.rules.rulebooks.pricing import Priced, priced
from campaigns.rules.rulebooks.ruleset import Ruleset
from campaigns.rules.rulebooks.section_types import Setting
from campaigns.rules.rulebooks.shipped import shipped_rules
from campaigns.rules.rulebooks.tournament import points_per_ap
from campaigns.rules.rulebooks.validation import refuse_bloated, validated

_PREFACE = (
    "Edit this file and upload it in a campaign's rules editor, which shows the differences before anything changes. "
    "A key is how warlords and battles refer to a thing: change its name freely, but keep its key. "
    "Origins: “published” is stated by the game's author, Chris Parker; “ruling” is dob's reading of that; "
    "“house” is dob's own. They are worked out afresh on upload."
)
_LONGEST_LINE = 4000
# tomllib's cost grows with the square of a key's depth.
_DEEP_KEY = re.compile(r"^(?:[^=#.\n]*+\.){8}", re.MULTILINE)
# Counted before parsing, which spends up to a kilobyte on each. The largest rules have under half as many.
_MOST_BRACKETS = 10_000
_MOST_SEPARATORS = 100_000
_NOT_IN_EVENTS = {"start_rank", "ranks", "levy", "prices", "aftermath"}


def write_rules(rules: Ruleset, title: str) -> str:
    parts = section_parts(rules)
    lines = [*_comment(title), *_comment(_PREFACE), ""]
    # TOML wants the values that are in no table to come first.
    for part in parts:
        for value in part.values.values():
            if not _table_of(value):
                lines += _line(value)
    for part in parts:
        lines += ["", "", *_comment(f"{part.title.upper()}. {part.section.intro}"), *_tables(part)]
    for domain in rules.domains:
        lines += ["", "", *_comment(domain.name.upper()), "[[domains]]", *_domain(rules, domain)]
    return "\n".join([*lines, ""])


def write_domain(rules: Ruleset, domain: Domain) -> str:
    lines = [*_comment(f"The domain {domain.name}"), *_comment(_PREFACE), ""]
    lines += _comment("How many of this file's points make one AP. Rules at another scale convert its costs.")
    lines += [f"points_per_ap = {points.number(points_per_ap(rules))}"]
    return "\n".join([*lines, *_domain(rules, domain), ""])


def read(data: bytes) -> Ruleset | Priced:
    """A file with `troops` at its top is one domain."""
    files.refuse_large(len(data))
    text = files.decoded(data)
    if text is None:
        raise refusal("format", "This is not a TOML file. To bring in a spreadsheet, use “Import a domain”.")
    text = re.sub(r"\r+\n?", "\n", text)
    if _DEEP_KEY.search(text) or max(map(len, text.split("\n"))) > _LONGEST_LINE:
        raise refusal("format", "This is not a rules file: a line is too long, or a key is nested too deeply.")
    if sum(map(text.count, "[{")) > _MOST_BRACKETS or sum(map(text.count, ".,=")) > _MOST_SEPARATORS:
        raise refusal("format", "This is not a rules file: it has far more entries than any rules can have.")
    try:
        document = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise refusal("format", f"This is not valid TOML: {str(error)[:200]}.") from error
    refuse_bloated(document)
    if "troops" in document:
        return priced(document)
    if "stances" not in document:
        raise refusal("format", "This file has neither stances nor troops. Start from a downloaded one.")
    # A tournament's file leaves out the sections that it does not use, but a ruleset must have them.
    unused = shipped_rules().model_dump(mode="json", include=_NOT_IN_EVENTS) if "event" in document else {}
    return validated(Ruleset, unused | {"deeds": []} | document)


def _comment(text: str) -> list[str]:
    printable = "".join(char if char.isprintable() else " " for char in text)
    return textwrap.wrap(printable, 110, initial_indent="# ", subsequent_indent="# ", break_on_hyphens=False)


def _literal(value: object) -> str:
    import tomlkit  # noqa: PLC0415

    return str(tomlkit.item(value).as_string())


def _table_of(value: Value) -> str:
    """The TOML table that a value's path puts it in. Empty for one at the top of the file."""
    table, _, _ = value.setting.path.rpartition(".")
    return table


def _meaning(setting: Setting) -> str:
    if not setting.choices:
        return f"{setting.label}. {setting.help}"
    return f"{setting.label}: {', '.join(_choices(setting))}. {setting.help}"


def _choices(setting: Setting) -> list[str]:
    if list(setting.choices.values()) == ["Down", "Up"]:
        return ["false for down", "true for up"]
    # Not `isinstance`, which would count true and false as numbers.
    choices = [_literal(choice) for choice in setting.choices if type(choice) is not int]
    if len(choices) < len(setting.choices):
        choices.append("a number")
    return choices


def _line(value: Value, name: str = "", *, explained: bool = True) -> Iterator[str]:
    if explained:
        yield from _comment(_meaning(value.setting))
    if value.raw is not None:
        unused = f"; not used: {value.instead}" if value.instead else ""
        remark = f"{value.origin}{unused}".lower()
        yield f"{name or value.setting.path} = {_literal(value.raw)}  # {remark}"


def _tables(part: RulesPart) -> Iterator[str]:
    nested = [value for value in part.values.values() if _table_of(value)]
    for table, values in groupby(nested, _table_of):
        yield f"[{table}]"
        for value in values:
            name = value.setting.path.removeprefix(f"{table}.")
            yield from _line(value, name, explained=table != "levy.card_values")
    for index, (key, row) in enumerate(part.rows.items()):
        yield ""
        yield f"[[{part.section.rows}]]"
        yield f"# SR {key}" if part.key == "ranks" else f'key = "{key}"'
        for value in row.values():
            yield from _line(value, explained=index == 0 and value.setting.path != "name")


def _domain(rules: Ruleset, domain: Domain) -> Iterator[str]:
    part = domain_part(rules, domain)
    yield f'key = "{domain.key}"'
    for value in part.values.values():
        yield from _line(value, explained=bool(value.setting.help))
    for column in part.section.columns:
        if column.help or column.choices:
            yield from _comment(_meaning(column))
    yield "troops = ["
    for key, row in part.rows.items():
        given = {path: value for path, value in row.items() if value.raw or not value.setting.optional}
        pairs = ", ".join(f"{path} = {_literal(value.raw)}" for path, value in given.items())
        yield f'  {{ key = "{key}", {pairs} }},  # {_origins(given, part.usual_origin)}'
    yield "]"


def _origins(row: Values, usual: Origin | None) -> str:
    """The usual origin and the exceptions to it or, if no value of the row has the usual one, that of its name."""
    exceptions = [f"{path}: {value.origin}" for path, value in row.items() if value.origin != usual]
    if len(exceptions) == len(row):
        return row["name"].origin.lower()
    return "; ".join([str(usual), *exceptions]).lower()
