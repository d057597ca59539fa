"""He, she or they: the words for one warlord, and the rank as that warlord bears it."""

import re
from dataclasses import dataclass
from typing import Literal

Pronoun = Literal["he", "she", "they"]

_TITLES = (
    "Archduke Archduchess, Baron Baroness, Baronet Baronetess, Burgrave Burgravine, Chieftain Chieftainess, "
    "Count Countess, Czar Czarina, Dauphin Dauphine, Doge Dogaressa, Duke Duchess, Earl Countess, Elector Electress, "
    "Emir Emira, Emperor Empress, Khan Khatun, King Queen, Landgrave Landgravine, Lord Lady, Maharaja Maharani, "
    "Margrave Margravine, Marquess Marchioness, Marquis Marquise, Prince Princess, Raja Rani, Sheikh Sheikha, "
    "Sir Dame, Sultan Sultana, Tsar Tsarina, Viceroy Vicereine, Viscount Viscountess"
)
_FEMININE = dict(pair.lower().split() for pair in _TITLES.split(","))
# What follows "of" is a place or a people, as in `Count of Kings Lynn`, except in `The rank of Baron`.
_WORD_OR_PLACE = re.compile(r"(?<!rank )\bof\b.*|[\w’']+", re.IGNORECASE)


@dataclass(frozen=True)
class Pronouns:
    they: Pronoun
    them: str
    their: str
    parent: str

    def verb(self, singular: str, plural: str) -> str:
        """The one that follows `they`: `verb("has", "have")`."""
        return plural if self.they == "they" else singular

    @property
    def they_were(self) -> str:
        return f"{self.they} {self.verb('was', 'were')}"

    @property
    def they_have(self) -> str:
        return f"{self.they} {self.verb('has', 'have')}"

    def title(self, rank: str) -> str:
        """`Duchess` for `Duke`, also within `Grand Duke` or `The rank of Duke`. Any other name is kept."""
        return _WORD_OR_PLACE.sub(_feminine, rank) if self.they == "she" else rank


def _feminine(found: re.Match[str]) -> str:
    word = found.group()
    title = _FEMININE.get(word.lower())
    if not title:
        return word
    if word.isupper():
        return title.upper()
    return title if word.islower() else title.capitalize()


HE = Pronouns("he", "him", "his", parent="father")
SHE = Pronouns("she", "her", "her", parent="mother")
THEY = Pronouns("they", "them", "their", parent="parent")
PRONOUNS: dict[str, Pronouns] = {each.they: each for each in (HE, SHE, THEY)}
