"""The vassal levy: dice or cards, drawn from a seed or typed in from the table."""

import hashlib
import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import comb

from campaigns.rules.points import ONE
from campaigns.rules.refusal import refusal
from campaigns.rules.ruleset import CARD_FACES, LevyRules
from campaigns.rules.words import counted

DECK = (*(face for face in CARD_FACES[:-1] for _ in range(4)), "Joker", "Joker")
_CARD_NAMES = {face.casefold(): face for face in CARD_FACES} | {
    "1": "A",
    "ace": "A",
    "t": "10",
    "jack": "J",
    "queen": "Q",
    "king": "K",
}


def drawn(seed: str, position: int, choices: int) -> int:
    """The draw at a position (from 1), as a number below `choices`. docs/fair-play.md gives this as a recipe."""
    return int(hashlib.sha256(f"{seed}:{position}".encode()).hexdigest()[:12], 16) % choices


def roll(rules: LevyRules, seed: str, count: int) -> list[str]:
    """The faces that a seed gives. A longer roll begins with the shorter one, which is how dice carry over."""
    if not rules.uses_cards:
        return [str(drawn(seed, position, rules.sides) + 1) for position in range(1, count + 1)]
    deck = list(DECK)
    return [deck.pop(drawn(seed, position, len(deck))) for position in range(1, count + 1)]


def read(rules: LevyRules, text: str, count: int, kept: Sequence[str] = ()) -> list[str]:
    """Check the faces typed in from the table. `kept` are those carried over from a battle called off."""
    noun = ("card", "cards") if rules.uses_cards else ("die", "dice")
    words = re.findall(r"[^\s,;+/♠♥♦♣]+", text.casefold())
    if len(words) == 1 and count - len(kept) > 1 and not rules.uses_cards and rules.sides < 10:
        words = list(words[0])
    if len(kept) + len(words) != count:
        wanted = counted(count - len(kept), *noun)
        raise refusal("levy-count", f"Enter {wanted}; you entered {len(words)}.", wanted=count - len(kept))
    names = _CARD_NAMES if rules.uses_cards else {str(pips): str(pips) for pips in range(1, rules.sides + 1)}
    for word in words:
        if word not in names:
            allowed = "A, 2 to 10, J, Q, K or Joker" if rules.uses_cards else f"1 to {rules.sides}"
            raise refusal("levy-face", f"“{word[:20]}” is not on a {noun[0]}: use {allowed}.")
    faces = [*kept, *(names[word] for word in words)]
    if rules.uses_cards and (extra := Counter(faces) - Counter(DECK)):
        face = next(iter(extra))
        raise refusal("levy-deck", f"A deck has only {DECK.count(face)} of the card {face}.")
    return faces


def carried(rules: LevyRules, method: str, faces: Sequence[str], count: int) -> list[str]:
    """Of a levy raised by `method` for a battle called off, the faces that a typed-in levy must begin with."""
    possible = DECK if rules.uses_cards else [str(pips) for pips in range(1, rules.sides + 1)]
    alike = method.endswith("cards") == rules.uses_cards and all(face in possible for face in faces)
    return list(faces[:count]) if rules.typed_in and alike else []


def value(rules: LevyRules, face: str) -> int:
    return rules.card_values[face] if rules.uses_cards else int(face)


def vassals(rules: LevyRules, faces: Sequence[str]) -> int:
    return sum(value(rules, face) for face in faces) * ONE


def odds(rules: LevyRules, count: int) -> dict[int, Fraction]:
    """The exact chance of each number of vassal points, in ascending order."""
    ways = _card_ways(rules, count) if rules.uses_cards else _dice_ways(rules.sides, count)
    total = ways.total()
    return {pips * ONE: Fraction(ways[pips], total) for pips in sorted(ways)}


def _dice_ways(sides: int, count: int) -> Counter[int]:
    ways = Counter({0: 1})
    for _ in range(count):
        before, ways = ways, Counter()
        for total, times in before.items():
            ways.update({total + pips: times for pips in range(1, sides + 1)})
    return ways


def _card_ways(rules: LevyRules, count: int) -> Counter[int]:
    hands = Counter({(0, 0): 1})
    for worth, copies in Counter(rules.card_values[face] for face in DECK).items():
        before, hands = hands, Counter()
        for (size, total), times in before.items():
            for taken in range(min(copies, count - size) + 1):
                hands[size + taken, total + taken * worth] += times * comb(copies, taken)
    return Counter({total: times for (size, total), times in hands.items() if size == count})
