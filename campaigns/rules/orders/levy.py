"""The vassal levy: dice or cards, drawn from a seed or typed in from the table."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import comb
from typing import NotRequired, TypedDict

from campaigns.rules.orders import typed_faces
from campaigns.rules.points import ONE
from campaigns.rules.refusal import refusal
from campaigns.rules.rulebooks.ruleset import CARD_FACES, LevyRules
from campaigns.rules.words import counted

DECK = (*(face for face in CARD_FACES[:-1] for _ in range(4)), "Joker", "Joker")


class LevyJson(TypedDict):
    """A levy as others are shown it. One that was typed in is shown before the reveal, without its seed."""

    method: str
    faces: list[str]
    seed: NotRequired[str]
    # The sides of each die that the site rolled.
    sides: NotRequired[list[int]]


def drawn(seed: str, position: int, choices: int) -> int:
    """The draw at a position (from 1), as a number below `choices`. docs/fair-play.md gives this as a recipe."""
    return int(hashlib.sha256(f"{seed}:{position}".encode()).hexdigest()[:12], 16) % choices


def _pips(seed: str, dice: Sequence[int]) -> list[int]:
    return [drawn(seed, position, sides) + 1 for position, sides in enumerate(dice, 1)]


def die_sides(rules: LevyRules, seed: str, count: int, earlier: Sequence[int]) -> list[int]:
    """The sides of at least `count` dice. Those rolled `earlier` stay, if the rules' die can show what they did."""
    kept = earlier if max(_pips(seed, earlier), default=1) <= rules.sides else []
    return [*kept, *[rules.sides] * (count - len(kept))]


def roll(rules: LevyRules, seed: str, count: int, earlier: Sequence[int] = ()) -> list[str]:
    """The faces that a seed gives. A longer roll begins with the shorter one, which is how dice carry over."""
    if not rules.uses_cards:
        return [str(pips) for pips in _pips(seed, die_sides(rules, seed, count, earlier)[:count])]
    deck = list(DECK)
    return [deck.pop(drawn(seed, position, len(deck))) for position in range(1, count + 1)]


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
        possible = DECK if rules.uses_cards else [str(pips) for pips in range(1, rules.sides + 1)]
        alike = method.endswith("cards") == rules.uses_cards and all(face in possible for face in faces)
    else:
        alike = method == rules.method and list(faces) == roll(rules, seed, len(faces), sides)
    return list(faces[:count]) if alike else []


def value(rules: LevyRules, face: str) -> int:
    return rules.card_values[face] if rules.uses_cards else int(face)


def vassals(rules: LevyRules, faces: Sequence[str]) -> int:
    return sum(value(rules, face) for face in faces) * ONE


def odds(rules: LevyRules, count: int) -> dict[int, Fraction]:
    """The exact chance of each number of vassal points, in ascending order."""
    worths = tuple(rules.card_values[face] for face in DECK)
    ways = _card_ways(worths, count) if rules.uses_cards else _dice_ways(rules.sides, count)
    total = ways.total()
    return {pips * ONE: Fraction(ways[pips], total) for pips in sorted(ways)}


@lru_cache(maxsize=64)
def _dice_ways(sides: int, count: int) -> Counter[int]:
    if count < 1:
        return Counter({0: 1})
    ways: Counter[int] = Counter()
    for total, times in _dice_ways(sides, count - 1).items():
        ways.update({total + pips: times for pips in range(1, sides + 1)})
    return ways


@lru_cache(maxsize=64)
def _card_ways(worths: tuple[int, ...], count: int) -> Counter[int]:
    hands = Counter({(0, 0): 1})
    for worth, copies in Counter(worths).items():
        before, hands = hands, Counter()
        for (size, total), times in before.items():
            for taken in range(min(copies, count - size) + 1):
                hands[size + taken, total + taken * worth] += times * comb(copies, taken)
    return Counter({total: times for (size, total), times in hands.items() if size == count})
