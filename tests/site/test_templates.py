"""Mistakes in a template that would show only on the page and in the state that draws that line."""

import ast
from collections import Counter

import pytest
from django.core.paginator import Page
from django.forms import BaseForm, BaseFormSet, BoundField
from django.template import engines
from jinja2 import nodes

from campaigns.models import Seat
from campaigns.templating.environment import TOPICS
from tests.servers import ROOT

JINJA = engines["jinja2"].env
NAMES = sorted(str(path.relative_to(ROOT / "templates")) for path in (ROOT / "templates").rglob("*.*"))


@pytest.fixture(scope="module")
def trees():
    return {name: JINJA.parse(JINJA.loader.get_source(JINJA, name)[0]) for name in NAMES}


def names_only_of_methods():
    methods = {name for kind in (Page, BaseForm, BaseFormSet, BoundField) for name in _methods_of(kind)}
    values = set()
    for path in (ROOT / "campaigns").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.FunctionDef) and any("property" in ast.unparse(d) for d in node.decorator_list):
                values.add(node.name)
            elif isinstance(node, ast.ClassDef):
                methods |= {member.name for member in node.body if isinstance(member, ast.FunctionDef)}
            elif isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Store):
                values.add(getattr(node, "id", None) or node.attr)
    return methods - values


def _methods_of(kind):
    return [name for name in dir(kind) if callable(getattr(kind, name))]


def test_no_method_is_left_uncalled(trees):
    """It would count as true, and print as its own name."""
    methods = names_only_of_methods()
    uncalled = []
    for name, tree in trees.items():
        called = {id(call.node) for call in tree.find_all(nodes.Call)}
        used = [node for node in tree.find_all(nodes.Getattr) if id(node) not in called]
        uncalled += [f"{name}:{node.lineno} {node.attr}" for node in used if node.attr in methods]
    assert uncalled == []


def test_every_filter_and_included_template_exists(trees):
    for name, tree in trees.items():
        assert {node.name for node in tree.find_all(nodes.Filter)} <= set(JINJA.filters), name
        assert {node.name for node in tree.find_all(nodes.Test)} <= set(JINJA.tests), name
        for node in tree.find_all((nodes.Include, nodes.Extends)):
            assert JINJA.loader.get_source(JINJA, node.template.value)


@pytest.mark.parametrize("kind", ["filters", "functions"])
def test_no_two_topics_offer_the_same_name(kind):
    offered = Counter(name for topic in TOPICS for name in getattr(topic.register, kind))
    assert [name for name, times in offered.items() if times > 1] == []


def test_a_property_that_fails_does_not_pass_for_an_empty_one():
    class Standings:
        @property
        def table(self):
            return self.misspelled

    with pytest.raises(AttributeError, match="misspelled"):
        JINJA.from_string("{% if standings.table %}The table{% endif %}").render(standings=Standings())


def test_what_is_only_missing_prints_nothing():
    template = JINJA.from_string("{{ left_out.name }}{{ nothing.name }}{{ typed.reason }}{{ seat.campaign.name }}")
    assert template.render(nothing=None, typed={}, seat=Seat()) == ""
