"""What a search of the chronicle asks for, and the plain form in which texts are compared."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

# Letters that Unicode does not take apart into a plain letter and an accent.
_LETTERS = {"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "ŧ": "t", "æ": "ae", "œ": "oe", "þ": "th"}
_APOSTROPHES = "’‘‛ʼʻʾʿ´`′"
_NOT_PLAIN = re.compile(r"[^\x00-\x5f\x61-\x7f]")
_BATTLE = re.compile(r"(?<!\S)battle\s+#?([0-9]+)[.,:;]?(?!\S)")


def plain(text: str) -> str:
    """In lower case, with no accents, and with one kind of apostrophe."""
    return _NOT_PLAIN.sub(lambda found: _plain_character(found[0]), text.casefold())


@lru_cache(maxsize=4096)
def _plain_character(character: str) -> str:
    if character in _APOSTROPHES:
        return "'"
    parts = unicodedata.normalize("NFKD", character).casefold()
    return "".join(_LETTERS.get(part, part) for part in parts if not unicodedata.combining(part))


@dataclass(frozen=True)
class SearchTerms:
    words: frozenset[str]
    # Those asked for as “battle 12”.
    battles: frozenset[int]

    @classmethod
    def parse(cls, typed: str) -> Self:
        text = plain(typed)
        return cls(frozenset(_BATTLE.sub(" ", text).split()), frozenset(map(int, _BATTLE.findall(text))))

    def missing_from(self, sentence: str) -> set[str]:
        text = plain(sentence)
        return {word for word in self.words if word not in text}
