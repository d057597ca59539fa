"""Regnal names: Guy, then Guy II; Louis IX, then Louis X."""

import re
import unicodedata
from collections.abc import Container
from dataclasses import dataclass, replace

from campaigns.rules.words import folded, roman

_LONGEST = 60
_NUMBERS = {roman(number): number for number in range(1, 400)}
# No one founds a line with a numeral this high, so the letters of `John C` or `Jet LI` are part of the name.
_UNLIKELY = 40
_LATER_WORD = re.compile(r"(?<= )\w+(?=[.,]?( |$))")


@dataclass(frozen=True)
class _Regnal:
    """A name split at its numeral: `Henry V of Monmouth` is `Henry`, 5 and ` of Monmouth`."""

    before: str
    number: int
    after: str = ""
    is_lower_case: bool = False

    def __str__(self) -> str:
        numeral = roman(self.number).lower() if self.is_lower_case else roman(self.number)
        before = self.before[: _LONGEST - len(numeral) - 1].rstrip()
        return f"{before} {numeral}{self.after}"[:_LONGEST].rstrip()

    def shifted(self, by: int) -> "_Regnal":
        return replace(self, number=self.number + by)


def _regnal(name: str, taken: Container[str]) -> _Regnal:
    """A name with no numeral is the first of that name."""
    for word in reversed(list(_LATER_WORD.finditer(name))):
        letters = unicodedata.normalize("NFKC", word.group())
        before = name[: word.start()].rstrip()
        after = name[word.end() :]
        is_lower_case = letters.islower() and (not after or name.islower())
        number = _NUMBERS.get(letters.upper() if is_lower_case else letters)
        if not number:
            continue
        found = _Regnal(before, number, after, is_lower_case)
        if number < _UNLIKELY or folded(str(found.shifted(-1))) in taken:
            return found
    return _Regnal(name, 1)


def successor(name: str, taken: Container[str]) -> str:
    """The next of this name that is free. `taken` holds the names in use, folded."""
    heir = _regnal(name, taken).shifted(1)
    while folded(str(heir)) in taken:
        heir = heir.shifted(1)
    return str(heir)
