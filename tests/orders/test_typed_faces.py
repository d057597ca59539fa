"""Real dice and cards, as people type them."""

import pytest

from campaigns.rules.orders import levy, typed_faces
from campaigns.rules.refusal import Refusal


@pytest.fixture
def cards(rules):
    return rules.levy.model_copy(update={"method": "table-cards"})


@pytest.mark.parametrize(
    "typed",
    [
        "2-1-2",
        "2 – 1 – 2",
        "2.1.2",
        "2, 1, 2.",
        "2 and 1 and 2",
        "Two, one & two",
        "２１２",
        "２、１、２",
        "٢١٢",
        "⚁⚀⚁",
        "2\ufe0f\u20e31\ufe0f\u20e32\ufe0f\u20e3",
    ],
)
def test_three_dice(rules, typed):
    assert levy.read(rules.levy, typed, 3) == ["2", "1", "2"]


@pytest.mark.parametrize(
    "typed",
    [
        "K♠\ufe0f 7♥\ufe0f 2♦\ufe0f",
        "K♠\ufe0f-7❤\ufe0f-2♦\ufe0f",
        "♤K♡7♢2",
        "KS 7H 2D",
        "ks7h2d",
        "K72",
        "king of spades, seven of hearts and 2 diamonds",
        "🂮🂷🃂",
    ],
)
def test_three_cards(cards, typed):
    assert levy.read(cards, typed, 3) == ["K", "7", "2"]


def test_tens_aces_and_jokers(cards):
    assert levy.read(cards, "10C TD AS 🃏", 4) == ["10", "10", "A", "Joker"]


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("2 -1 2", "“-1” could be a number below zero. Put a space between each and the next, as in 2 1 2."),
        ("−2 1 2", "“−2” could be a number below zero."),
        ("2 6 2", "“6” is not on a die: use 1 to 5. With ordinary dice, roll again any that shows a 6."),
        ("lots", "“lots” is not on a die"),
        ("2-1", "Enter 3 dice; you entered 2."),
    ],
)
def test_what_cannot_be_read_is_named(rules, typed, told):
    with pytest.raises(Refusal, match=told):
        levy.read(rules.levy, typed, 3)


@pytest.mark.parametrize(
    ("sides", "told"),
    [
        (3, "roll again any that shows more than 3."),
        (8, "add 6 if it shows 4, 5 or 6. If the total is over 8, start again."),
        (12, "add 6 if it shows 4, 5 or 6."),
        (18, "add 6 if it shows 3 or 4, and 12 if it shows 5 or 6."),
        (20, "18 if it shows 4; start again on a 5 or 6. If the total is over 20, start again."),
    ],
)
def test_ordinary_dice_can_stand_in_for_any(sides, told):
    assert typed_faces.how_to_roll(sides).endswith(told)


def test_six_sided_dice_need_no_advice():
    assert not typed_faces.how_to_roll(6)
