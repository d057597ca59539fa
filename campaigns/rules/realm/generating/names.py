"""Place names that suit their ground."""

from collections import Counter
from enum import Enum
from random import Random

STEMS = """
    Alder Amber Apple Arden Ash Aven Bar Bay Beck Bel Birch Black Bram Bran Briar Brock Broom Buck Cal Carn Chal Clay
    Cold Cor Cran Crow Dar Deep Dern Dove Dun East Eden El Elder Elm Ember Ever Fair Fal Far Fen Fern Finch Flint Fox
    Gar Glen Gold Gor Gray Green Hal Hare Hart Haw Hazel Heron High Holly Hol Iron Ivy Kel Ken Kings Kirk Lang Lark Lea
    Lin Long Lox Lyd Lynn Maple Mar Mel Mer Mill Mist Monk Moss Nor North Oak Old Orm Osier Otter Owl Pem Quar Raven Red
    Reed Ren Rock Rook Rose Rowan Rush Rye Sal Sand Sedge Sel Shel Sil Sloe Snow South Stan Star Stone Stour Swan Tam
    Tarn Teal Thorn Tor Tre Ul Ver Wal Wen West Whit Wil Win Wolf Wren Wy Yar Yew
"""
# With "ness", these would be plain words.
QUALITIES = {"black", "cold", "deep", "dun", "fair", "far", "gray", "green", "high", "long", "old", "red", "whit"}
FAMOUS = ("Hollywood", "Melbourne", "Stanford", "Stanley", "Barley")


class Ground(Enum):
    """With the endings of its names."""

    COAST = "haven port ness sand wick strand bay cliff holm quay cove"
    RIVER = "ford bridge brook wade mill weir beck bourne"
    HILLS = "fell tor crag moor ridge combe scar law dale"
    WOODS = "hurst wood holt shaw grove den glade chase"
    FIELDS = "ton ham by field stead thorpe ley worth mead bury stow"


def name_width(name: str) -> float:
    """About how wide it is written."""
    return 4 + sum(map(_letter_width, name))


def _letter_width(letter: str) -> float:
    if letter in "fijlrt":
        return 6.2
    return 15.5 if letter in "mwMW" else 9.9


class PlaceNamer:
    """Gives no name twice, and uses the stems evenly."""

    def __init__(self, chance: Random) -> None:
        self._chance = chance
        self._uses = Counter(dict.fromkeys(STEMS.split(), 0))
        self._given = set(FAMOUS)

    def name(self, ground: Ground, room: float) -> str:
        """One that fits the room, or else the shortest."""
        stems = self._chance.sample(list(self._uses), len(self._uses))
        endings = self._chance.sample(ground.value.split(), len(ground.value.split()))
        tried = []
        for stem in sorted(stems, key=self._uses.__getitem__):
            for ending in endings[:4]:
                if stem + ending not in self._given and _reads_well(stem.lower(), ending):
                    if name_width(stem + ending) <= room:
                        return self._give(stem, ending)
                    tried.append((stem, ending))
        return self._give(*min(tried, key=lambda parts: name_width("".join(parts))))

    def _give(self, stem: str, ending: str) -> str:
        self._uses[stem] += 1
        self._given.add(stem + ending)
        return stem + ending


def _reads_well(stem: str, ending: str) -> bool:
    is_stammer = stem[-1] == ending[0] or stem[:3] == ending[:3] or stem[-2:] == ending[-2:]
    is_hiss = stem.endswith(("s", "sh", "ch", "x", "th")) and ending.startswith(("s", "ch", "h", "th"))
    return not (is_stammer or is_hiss or (ending == "ness" and stem in QUALITIES))
