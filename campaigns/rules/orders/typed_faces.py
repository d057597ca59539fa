"""Real dice and cards: how to roll them, and reading them as people type them."""

import re
import unicodedata

from campaigns.rules.refusal import refusal
from campaigns.rules.rulebooks.ruleset import CARD_FACES, LevyRules
from campaigns.rules.words import SPELLED_NUMBERS

_CARD_NAMES = {face.casefold(): face for face in CARD_FACES} | {
    "1": "A",
    "ace": "A",
    "t": "10",
    "jack": "J",
    "queen": "Q",
    "king": "K",
}
_DASHES = r"\-‐‑‒–—−"
_MINUS = re.compile(rf"(?:^|[\s,;])(?P<number>[{_DASHES}]\d+)")
_WORD = re.compile(rf"[^\s{_DASHES}.,;:+&/|·、。()♠♥♦♣♤♡♢♧❤🎲\N{{COMBINING ENCLOSING KEYCAP}}]+")
_SUIT = re.compile(r"[shdc]|(spade|heart|diamond|club)s?|red|black|white")
# One card of `KS`, or of `K72` and `KS7H2D`.
_SHORT_CARD = re.compile(r"(joker|10|[2-9atjqk])[shdc]?")


def read(rules: LevyRules, text: str, wanted: int) -> list[str]:
    """The faces that the text names. `wanted` is how many are expected, which tells `212` from one number."""
    text = _plain(text)
    if signed := _MINUS.search(text):
        advice = f"Put a space between each and the next, as in {example(rules, 3)}."
        raise refusal("levy-minus", f"“{signed['number'][:20]}” could be a number below zero. {advice}")
    words = [str(SPELLED_NUMBERS.get(word, word)) for word in _WORD.findall(text) if word not in ("and", "of")]
    return _cards(words) if rules.uses_cards else _dice(words, rules.sides, wanted)


def _plain(text: str) -> str:
    """In lower case and ordinary digits, with each picture of a die or a card in words."""
    return "".join(map(_plain_character, unicodedata.normalize("NFKC", text))).casefold()


def _plain_character(character: str) -> str:
    name = unicodedata.name(character, "")
    if name.startswith("VARIATION SELECTOR") or unicodedata.category(character) == "Cf":
        return ""
    if pictured := re.fullmatch("(?:DIE FACE-|PLAYING CARD )(?P<face>.+)", name):
        return f" {pictured['face']} "
    return str(unicodedata.decimal(character, character))


def _dice(words: list[str], sides: int, wanted: int) -> list[str]:
    # Several dice may be typed with no spaces, if each has one digit.
    if len(words) == 1 and words[0].isdecimal() and wanted > 1 and sides < 10:
        words = list(words[0])
    faces = [str(pips) for pips in range(1, sides + 1)]
    for word in words:
        if word not in faces:
            advice = how_to_roll(sides) if word == "6" else ""
            raise refusal("levy-face", f"“{word[:20]}” is not on a die: use 1 to {sides}. {advice}".rstrip())
    return words


def _cards(words: list[str]) -> list[str]:
    return [_CARD_NAMES[name] for word in words if not _SUIT.fullmatch(word) for name in _card_names(word)]


def _card_names(word: str) -> list[str]:
    if word in _CARD_NAMES:
        return [word]
    if word.isdecimal() or _SHORT_CARD.sub("", word):
        raise refusal("levy-face", f"“{word[:20]}” is not on a card: use A, 2 to 10, J, Q, K or Joker.")
    return _SHORT_CARD.findall(word)


def example(rules: LevyRules, count: int) -> str:
    faces = ("A", "7", "Joker", "K", "2") if rules.uses_cards else ("2", "1")
    return " ".join(faces[place % len(faces)] for place in range(count))


def how_to_roll(sides: int) -> str:
    """How to get an even chance of 1 to `sides` from six-sided dice."""
    if sides == 6:
        return ""
    if sides < 6:
        too_high = "a 6" if sides == 5 else f"more than {sides}"
        return f"With ordinary dice, roll again any that shows {too_high}."
    if sides <= 12:
        added = "add 6 if it shows 4, 5 or 6"
    elif sides <= 18:
        added = "add 6 if it shows 3 or 4, and 12 if it shows 5 or 6"
    else:
        added = "add 6 if it shows 2, 12 if it shows 3, and 18 if it shows 4; start again on a 5 or 6"
    again = f" If the total is over {sides}, start again." if sides % 6 else ""
    return f"With ordinary dice, roll one for each number. Then roll a second, and {added}.{again}"
