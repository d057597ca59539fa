"""The vassal levy: dice or cards, drawn from a seed or typed in from the table."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import comb
from typing import NotRequired, TypedDict

from campaigns.rules.orders import typed_faces
from campaigns.rules.orders.levy_methods import is_by_cards
from campaigns.rules.points import ONE
from campaigns.rules.refusal import refusal
from campaigns.rules.rulebooks.ruleset import CARD_FACES, LevyRules
from campaigns.rules.words import counted

_SUITS = 4
_SUIT_FACES = [face for face in CARD_FACES if face != "Joker"]
# The order matters: a seed picks cards by their place in the deck.
DECK = (*(face for face in _SUIT_FACES for _ in range(_SUITS)), "Joker", "Joker")


class LevyJson(TypedDict):
    """A levy as others are shown it. One that was typed in is shown before the reveal, without its seed."""

    method: str
    faces: list[str]
    seed: NotRequired[str]
    # The sides of each die that the site rolled.
    sides: NotRequired[list[int]]


def drawn(seed: str, position: int, choices: int) -> int:
    """The draw at a position (from 1), as a number below `choices`. docs/fair-play.md gives this as a recipe."""
    digest = hashlib.sha256(f"{seed}:{position}".encode()).hexdigest()
    return int(digest[:12], 16) % choices


def possible_faces(rules: LevyRules) -> Sequence[str]:
    if rules.uses_cards:
        return DECK
    return [str(pips) for pips in range(1, rules.sides + 1)]


def _pips(seed: str, dice: Sequence[int]) -> list[int]:
    """What each die shows. `dice` holds the number of sides of each."""
    return [drawn(seed, position, sides) + 1 for position, sides in enumerate(dice, 1)]


def die_sides(rules: LevyRules, seed: str, count: int, earlier: Sequence[int]) -> list[int]:
    """The number of sides of each of at least `count` dice.

    `earlier` are the sides of dice already rolled from this seed. Those dice stay as they fell, unless one of them
    shows more than the rules' die can.
    """
    highest = max(_pips(seed, earlier), default=1)
    kept = list(earlier) if highest <= rules.sides else []
    added = [rules.sides] * (count - len(kept))
    return kept + added


def roll(rules: LevyRules, seed: str, count: int, earlier: Sequence[int] = ()) -> list[str]:
    """The faces that a seed gives. A longer roll begins with the shorter one, which is how dice carry over."""
    if rules.uses_cards:
        deck = list(DECK)
        return [deck.pop(drawn(seed, position, len(deck))) for position in range(1, count + 1)]
    dice = die_sides(rules, seed, count, earlier)[:count]
    return [str(pips) for pips in _pips(seed, dice)]


def read(rules: LevyRules, text: str, count: int, kept: Sequence[str] = ()) -> list[str]:
    """Check the faces typed in from the table. `kept` are those carried over from a battle called off."""
    wanted = count - len(kept)
    typed = typed_faces.read(rules, text, wanted)
    if len(typed) != wanted:
        asked = counted(wanted, "card") if rules.uses_cards else counted(wanted, "die", "dice")
        raise refusal("levy-count", f"Enter {asked}; you entered {len(typed)}.", wanted=wanted)
    faces = [*kept, *typed]
    if rules.uses_cards and (extra := Counter(faces) - Counter(DECK)):
        face = next(iter(extra))
        raise refusal("levy-deck", f"A deck has only {DECK.count(face)} of the card {face}.")
    return faces


def carried(
    rules: LevyRules, method: str, seed: str, faces: Sequence[str], count: int, sides: Sequence[int]
) -> list[str]:
    """Of a levy raised by `method` for a battle called off, the faces that the next must begin with."""
    if rules.typed_in:
        is_same_kind = is_by_cards(method) == rules.uses_cards
        still_valid = is_same_kind and all(face in possible_faces(rules) for face in faces)
    else:
        still_valid = method == rules.method and list(faces) == roll(rules, seed, len(faces), sides)
    return list(faces[:count]) if still_valid else []


def value(rules: LevyRules, face: str) -> int:
    return rules.card_values[face] if rules.uses_cards else int(face)


def vassals(rules: LevyRules, faces: Sequence[str]) -> int:
    return sum(value(rules, face) for face in faces) * ONE


def odds(rules: LevyRules, count: int) -> dict[int, Fraction]:
    """The exact chance of each number of vassal points, in ascending order."""
    if rules.uses_cards:
        worths = tuple(rules.card_values[face] for face in DECK)
        ways = _card_ways(worths, count)
    else:
        ways = _dice_ways(rules.sides, count)
    total = ways.total()
    return {pips * ONE: Fraction(ways[pips], total) for pips in sorted(ways)}


@lru_cache(maxsize=64)
def _dice_ways(sides: int, count: int) -> Counter[int]:
    """By total, the number of ways in which `count` dice can make it."""
    if count < 1:
        return Counter({0: 1})
    ways: Counter[int] = Counter()
    for total, times in _dice_ways(sides, count - 1).items():
        ways.update({total + pips: times for pips in range(1, sides + 1)})
    return ways


@lru_cache(maxsize=64)
def _card_ways(worths: tuple[int, ...], count: int) -> Counter[int]:
    """By total, the number of hands of `count` cards that make it."""
    # How many hands there are of each (size, total), using only the worths considered so far.
    hands = Counter({(0, 0): 1})
    for worth, copies in Counter(worths).items():
        before = hands
        hands = Counter()
        for (size, total), times in before.items():
            for taken in range(min(copies, count - size) + 1):
                hands[size + taken, total + taken * worth] += times * comb(copies, taken)
    return Counter({total: times for (size, total), times in hands.items() if size == count})
