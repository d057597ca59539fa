"""The shared cases, through the Python tally."""

import pytest

from campaigns.rules.results.report import Fielded
from tests.table_mode.tally_cases import CASES, figures, folded


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_the_python_gives_the_written_figures_in_either_order(rules, case):
    raider = Fielded("Amaury", "heroic", rules.stance("raid"), rules.domain("feudal-french"), {}, side=0)
    for taps in (case.taps, case.taps[::-1]):
        assert figures(rules, [raider, raider], folded(taps)) == case.expected
