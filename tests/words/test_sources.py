"""Nothing that a user could be shown takes a player or a warlord to be a man, however rare the page."""

import ast
import re

import pytest

from tests.servers import ROOT
from tests.words.masculine import masculine_phrases

EXEMPT = (
    "campaigns/migrations/",
    # These recognize wording that an earlier release stored.
    "campaigns/text/events/first_release.py",
    "campaigns/text/events/rulebooks.py",
    # The demo's players write of particular people.
    "campaigns/management/demo/",
    # Lists of the words themselves.
    "campaigns/rules/warlords/pronouns.py",
    "campaigns/text/ruling_search.py",
    "docs/contributing/",
)


def python_strings(source):
    """Less the docstrings, and the key under which a pronoun is stored."""
    nodes = list(ast.walk(ast.parse(source)))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    constants = [node.value for node in nodes if isinstance(node, ast.Constant) and node not in docstrings]
    return " | ".join(value for value in constants if isinstance(value, str) and value != "he")


def without(comments):
    return lambda source: re.sub(comments, "", source)


SOURCES = {
    "campaigns/**/*.py": python_strings,
    "dob/**/*.py": python_strings,
    "campaigns/**/*.toml": without(r"(?m)^\s*#.*"),
    "templates/**/*.*": without(r"(?s)\{#.*?#\}"),
    "static/scripts/**/*.js": without(r"(?s:/\*.*?\*/)|(?<!:)//.*"),
    "docs/**/*.md": str,
    "README.md": str,
}


@pytest.mark.parametrize("pattern", SOURCES)
def test_no_wording_says_he(pattern):
    names = [path.relative_to(ROOT).as_posix() for path in sorted(ROOT.glob(pattern))]
    assert names
    found = [
        f"{name}: {phrase}"
        for name in names
        if not name.startswith(EXEMPT)
        for phrase in masculine_phrases(SOURCES[pattern]((ROOT / name).read_text("utf-8")))
    ]
    assert not found, "\n".join(found)


def test_a_pronoun_is_found_where_it_is_used_but_not_where_it_is_named():
    assert masculine_phrases("Matilda raised his banner.") == ["Matilda raised his banner."]
    assert masculine_phrases("This is the history of “he”. Choose he, she or they.") == []
    assert python_strings('"""His docstring."""\nsay(f"{name} lost his way")') == " lost his way"
