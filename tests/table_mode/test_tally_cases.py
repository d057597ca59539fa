"""The shared cases, through the Python tally."""

import pytest

from campaigns.rules.results.report import Fielded
from tests.table_mode.tally_cases import ALLIED_CASES, CASES, figures, folded


def raiders(rules, *sides):
    return [
        Fielded("Amaury", "heroic", rules.stance("raid"), rules.domain("feudal-french"), {}, side) for side in sides
    ]


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_the_python_gives_the_written_figures_in_either_order(rules, case):
    for taps in (case.taps, case.taps[::-1]):
        assert figures(rules, raiders(rules, 0, 1), folded(taps)) == case.expected


@pytest.mark.parametrize("case", ALLIED_CASES.values(), ids=ALLIED_CASES)
def test_so_it_does_with_allies(rules, case):
    for taps in (case.taps, case.taps[::-1]):
        assert figures(rules, raiders(rules, 0, 0, 1, 1), folded(taps)) == case.expected
