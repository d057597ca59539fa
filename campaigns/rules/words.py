"""Small pieces of English that messages share."""

import unicodedata
from collections.abc import Iterable
from fractions import Fraction

_NUMBER_NAMES = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
SPELLED_NUMBERS = {name: number for number, name in enumerate(_NUMBER_NAMES, 1)}


def counted(amount: int, noun: str, plural: str = "") -> str:
    """`2 turns`."""
    return f"{amount} {_agreeing(amount, noun, plural)}"


def spelled(amount: int, noun: str, plural: str = "") -> str:
    """`two turns`. A large number is left in figures."""
    names = dict(enumerate(("no", *_NUMBER_NAMES)))
    return f"{names.get(amount, amount)} {_agreeing(amount, noun, plural)}"


def _agreeing(amount: int, noun: str, plural: str) -> str:
    if amount == 1:
        return noun
    return plural or f"{noun}s"


def listed(items: Iterable[str], conjunction: str = "and") -> str:
    """`Ann, Bob and Cat`."""
    *first, last = list(items) or [""]
    return f"{', '.join(first)} {conjunction} {last}" if first else last


def a(noun: str) -> str:
    """The noun with its indefinite article."""
    return f"{'an' if noun[:1].lower() in 'aeiou' else 'a'} {noun}"


def capitalized(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters alone."""
    return text[:1].upper() + text[1:]


def uncapitalized(text: str) -> str:
    return text[:1].lower() + text[1:]


def roman(value: int) -> str:
    text = ""
    for size, letters in ((100, "C"), (90, "XC"), (50, "L"), (40, "XL"), (10, "X"), (9, "IX"), (5, "V"), (4, "IV")):
        times, value = divmod(value, size)
        text += letters * times
    return text + "I" * value


def folded(name: str) -> str:
    """The form in which two names count as the same."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def percent(chance: Fraction) -> str:
    """To the nearest tenth, but never passing a slight chance off as none, or a likely one as certain."""
    tenths = int(chance * 1000 + Fraction(1, 2))
    if tenths in (0, 1000) and chance not in (0, 1):
        return "over 99.9%" if tenths else "under 0.1%"
    return f"{tenths // 10}.{tenths % 10}%"
