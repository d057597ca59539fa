"""The simpler lines of a small map."""

import pytest

from campaigns.pictures.realm.paths import on_grid


def test_each_corner_moves_to_the_grid_and_errors_do_not_add_up():
    assert on_grid("M11 19l7 0 7 1 7-1 1 0-22 13z", 5) == "M10 20l10 0 5 0 5 0 5 0-25 10z"


def test_a_rivers_curves_become_lines():
    assert on_grid("M0 0q3 3 9 6 1 1 1 0M50 50q0 0 1 1", 5) == "M0 0l10 5M50 50l0 0"


@pytest.mark.parametrize("path", ["", "M1 2l3 4h7v7z", "M1.5 2l3 4z", "M1,2 L3,4"])
def test_a_path_of_another_form_is_left_as_it_is(path):
    assert on_grid(path, 5) == path
