"""Finding rulings by a question as a player would type it: “pikes vs Wb”, or “can I back up?”."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Generic, TypeVar

from campaigns.text.search import plain

Ruling = TypeVar("Ruling")

# DBA's abbreviations, and other names for the same thing. Questions and rulings are both put into the first name.
_NAMES = {
    "artillery": "cannon catapult",
    "auxilia": "ax aux auxiliary auxiliaries",
    "blade": "bd swordsmen swordsman legionary legionaries",
    "bow": "bw lb cb archer bowmen bowman longbow longbowmen crossbow crossbowmen",
    "camelry": "cm camel",
    "cavalry": "cv cav",
    "elephant": "el",
    "horde": "hd",
    "knight": "kn",
    "light horse": "lh",
    "light chariot": "lch",
    "heavy chariot": "hch",
    "pike": "pk pikemen pikeman phalanx",
    "psiloi": "ps skirmisher",
    "scythed chariot": "sch",
    "spear": "sp spearmen spearman hoplite",
    "war wagon": "wwg",
    "warband": "wb",
    "element": "unit stand base troop",
    "destroy": "kill die dead eliminate",
    "beat": "beaten defeat lose loser lost",
    "win": "winner won",
    "combat": "fight fought melee",
    "move": "movement",
    "dice": "d6",
}
# Words that frame a question, and say nothing of its subject.
_FILLER = """a an the and or of to in into on onto at by for from with as if than then so is are was were be been am do
    does did can cannot could may might must shall should will would have has had get gets got i me my we us our you
    your it its he him his she her they them their this that these those there what when where which who why how not
    no any happen happens allowed legal ok please rule rules v vs versus against up"""
_FILLER_WORDS = frozenset(_FILLER.split())
# A shorter word is too like too many others to guess at its spelling.
_SHORTEST_MISSPELLING = 5


def _stem(word: str) -> str:
    """What `move`, `moves`, `moved` and `moving` have in common."""
    word = re.sub(r"(?<=\w\w[^s])s$", "", word)
    word = re.sub(r"(?<=\w{3})(ing|ed|e)$", "", word)
    return re.sub(r"(?<=\w\w)([^\W\d])\1$", r"\1", word)


_MEANINGS = {
    _stem(other): [_stem(word) for word in name.split()] for name, others in _NAMES.items() for other in others.split()
}


def _words(text: str) -> list[str]:
    text = re.sub(r"n't\b|'\w{1,2}\b", "", plain(text))
    text = re.sub(r"\bwar[ -]band", "warband", text)
    text = re.sub(r"\blin(e|es|ed|ing)[ -]up\b", "align", text)
    # Army lists put the figures on a base before the type, as in 4Wb.
    text = re.sub(r"\b[2-8](?=[a-z]{2,3}\b)", "", text)
    return re.findall(r"\w+", text)


def _terms(words: list[str]) -> set[str]:
    return {term for stem in map(_stem, words) for term in _MEANINGS.get(stem, [stem])}


@dataclass(frozen=True)
class _Text:
    words: frozenset[str]
    terms: frozenset[str]

    def has(self, word: str) -> bool:
        """A word counts from its first letters, as it is being typed. An abbreviation or a number counts only whole."""
        if _terms([word]) <= self.terms:
            return True
        is_whole = word.isdigit() or _stem(word) in _MEANINGS
        return not is_whole and any(own.startswith(word) for own in self.words)


@dataclass(frozen=True)
class Found(Generic[Ruling]):
    rulings: list[Ruling]
    # No ruling has every word of the question, and these have the most.
    are_nearest: bool = False


def search(question: str, rulings: Sequence[tuple[Ruling, str]]) -> Found[Ruling]:
    """Each ruling comes with the text to look in. With no question, all are found."""
    typed = _words(question)
    if not typed:
        return Found([ruling for ruling, text in rulings if question in text])
    texts = [_Text(frozenset(words), frozenset(_terms(words))) for words in (_words(text) for _, text in rulings)]
    subject = [word for word in typed if word not in _FILLER_WORDS] or typed
    asked = {_respelled(word, texts) for word in subject}
    scores = [sum(map(text.has, asked)) for text in texts]
    best = max(scores, default=0)
    found = [ruling for (ruling, _), score in zip(rulings, scores, strict=True) if score and score == best]
    return Found(found, are_nearest=0 < best < len(asked))


def _respelled(word: str, texts: list[_Text]) -> str:
    """`auxilia` for `auxillia`: a word that no ruling has gives way to one that is nearly the same."""
    if len(word) < _SHORTEST_MISSPELLING or any(text.has(word) for text in texts):
        return word
    known = {own for text in texts for own in text.words if own[0] == word[0]}
    return next(iter(get_close_matches(word, known, n=1, cutoff=0.82)), word)
