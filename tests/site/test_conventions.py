"""Conventions of the code that no linter holds."""

import re
from collections import Counter

from tests.servers import ROOT

# Django finds these by their names.
FIXED_NAMES = {"Command", "DatabaseWrapper", "Migration"}


def test_no_line_of_a_page_template_passes_120_columns():
    too_long = [
        f"{path.relative_to(ROOT)}:{number}"
        for path in (ROOT / "templates").rglob("*.html")
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1)
        if len(line) > 120
    ]
    assert too_long == []


def test_no_class_name_is_used_twice():
    modules = [*(ROOT / "campaigns").rglob("*.py"), *(ROOT / "dob").rglob("*.py")]
    names = Counter(name for path in modules for name in re.findall(r"(?m)^class (\w+)", path.read_text("utf-8")))
    assert {name for name, times in names.items() if times > 1} == FIXED_NAMES
