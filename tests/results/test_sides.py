"""In a battle of four, the result form and the printed pairings still have two sides."""

from campaigns.queries.printing.pairings import printed_pairings
from campaigns.queries.results.result_form import winner_choices
from tests.battles import test_participants

# Amaury and Conan have beaten Bleddyn and Odo.
battle_of_four = test_participants.fight


def test_the_winner_is_chosen_from_the_two_sides(battle_of_four):
    choices = winner_choices(battle_of_four, {"winner": "1"})
    assert [(choice.side, choice.is_chosen) for choice in choices] == [(0, False), (1, True)]
    names = [[warlord.name for warlord in choice.warlords] for choice in choices]
    assert names == [["Amaury", "Conan"], ["Bleddyn", "Odo"]]


def test_the_pairings_give_one_outcome_for_each_side_and_everyones_honor(club, battle_of_four):
    [pairing] = printed_pairings(club.campaign, 1)
    assert [len(side) for side in pairing.sides] == [2, 2]
    assert pairing.result == "Win – loss"
    assert pairing.detail == "honor 6, 6 – 2, 2"
