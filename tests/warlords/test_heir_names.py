"""The name of an heir."""

import pytest

from campaigns.rules.warlords.heir_names import successor
from campaigns.rules.words import folded


@pytest.mark.parametrize(
    ("name", "heir"),
    [
        ("Guy", "Guy II"),
        ("Louis IX", "Louis X"),
        ("Baldwin I", "Baldwin II"),
        ("Louis Ⅸ", "Louis X"),
        ("louis ix", "louis x"),
        ("Louis ix", "Louis x"),
        ("Henry V of Monmouth", "Henry VI of Monmouth"),
        ("Friedrich II.", "Friedrich III."),
        ("FELIX", "FELIX II"),
        ("Guy CIVIL", "Guy CIVIL II"),
        ("Wang Xi", "Wang Xi II"),
        ("John C", "John C II"),
        ("Jet LI", "Jet LI II"),
        ("Pere i Joan", "Pere i Joan II"),
        ("X", "X II"),
        ("G" * 55, "G" * 55 + " II"),
        ("G" * 60, "G" * 57 + " II"),
        ("G" * 57 + " II", "G" * 56 + " III"),
    ],
)
def test_an_heir_is_the_next_of_his_name(name, heir):
    assert successor(name, {folded(name)}) == heir


def test_a_name_in_use_is_passed_over():
    assert successor("Louis IX", {"louis ix", "louis x"}) == "Louis XI"


def test_a_long_line_keeps_counting():
    line = ["Guy"]
    while len(line) < 101:
        line.append(successor(line[-1], set(map(folded, line))))
    assert (line[49], line[-1]) == ("Guy L", "Guy CI")
