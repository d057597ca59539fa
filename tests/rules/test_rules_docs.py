"""The docs' tables and examples agree with the shipped data and the readers."""

import re

import pytest

from campaigns.importers import toml_files
from campaigns.importers.army_lists.reading import read_text
from campaigns.rules import points
from campaigns.rules.orders.stance import Muster
from campaigns.rules.rulebooks.parts import domain_part, section_parts
from campaigns.rules.rulebooks.shipped import shipped_rules
from tests.servers import ROOT

RULES = shipped_rules()


def line(*cells):
    return f"| {' | '.join(cells)} |"


def table(part):
    """A part as Markdown. A value whose origin is not the table's usual one says so."""

    def cell(value):
        return value.text if value.origin == part.usual_origin else f"{value.text} ({value.origin.lower()})"

    if not part.rows:
        rows = [["Setting", "Value", "Origin"]]
        rows += [[v.setting.label, v.text, v.origin] for v in part.values.values() if not v.setting.dormant]
    else:
        shown = [(column, values) for column, values in part.by_column if any(value.text for value in values)]
        rows = [[column.label, *map(cell, values)] for column, values in shown if not column.dormant]
        rows = rows if part.key == "stances" else list(zip(*rows, strict=True))
    return "\n".join([line(*rows[0]), "|---" * len(rows[0]) + "|", *(line(*row) for row in rows[1:])])


def summary(domain):
    costs = (terms.least_cost for terms in Muster(RULES, domain, 0, 0).choices)
    return line(domain.name, domain.origin.title(), f"×{points.show(domain.terrain)}", *map(points.show, costs))


@pytest.mark.parametrize(
    "part", [*section_parts(RULES), *(domain_part(RULES, domain) for domain in RULES.domains)], ids=lambda p: p.key
)
def test_the_rules_page_has_each_shipped_table(part):
    page = (ROOT / "docs/rules.md").read_text("utf-8")
    assert table(part) in page
    assert not part.domain or summary(part.domain) in page


def test_the_examples_of_formats_are_read():
    examples = dict(re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs/formats.md").read_text("utf-8"), re.DOTALL))
    for domain in (read_text(examples["csv"]).domain, toml_files.read(examples["toml"].encode()).domain):
        assert (domain.name, domain.personalities) == ("Flemish", 2)
