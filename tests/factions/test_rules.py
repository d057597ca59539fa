"""Pairing and sharing out, where there are factions."""

from collections import Counter
from random import Random

import pytest

from campaigns.rules.factions import shared_out
from campaigns.rules.pairing import METHODS, Entrant, pair, two_against_one


def entrants(factions):
    """Allies are alike in rank, so that only their faction keeps them apart."""
    return [Entrant(seat, rank=3 * (faction or 0), faction=faction) for seat, faction in enumerate(factions)]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("factions", "unavoidable"),
    [([1, 1, 1, 2, 2, 2], 0), ([1, 1, 1, 2, 2], 0), ([1, 1, 1, 2, 3, None], 0), ([1, 1, 1, 1, 2, 2], 1)],
)
def test_allies_meet_only_when_they_must(method, factions, unavoidable):
    pairs = pair(method, entrants(factions), Random(1)).pairs
    assert len(pairs) == len(factions) // 2
    assert sum(factions[first] == factions[second] for first, second in pairs) == unavoidable


def test_all_play_all_meets_every_enemy_before_any_twice():
    field = entrants([1, 1, 1, 1, 2, 2, 2, 2])
    for _ in range(4):
        for first, second in pair("all-play-all", field, Random(1)).pairs:
            field[first].met[second] += 1
            field[second].met[first] += 1
    assert field[0].met == Counter([4, 5, 6, 7])


def test_two_of_the_largest_faction_fight_one_of_another():
    factions = [1, 1, 2, 2, 2]
    assert [factions[seat] for seat in two_against_one(entrants(factions))] == [2, 2, 1]


def test_sharing_out_evens_numbers_and_then_honor():
    placed = {1: 1, 2: None, 3: None, 4: None}
    assert shared_out([1, 2], placed, {1: 30, 2: 20, 3: 10}) == {2: 2, 3: 2, 4: 1}
