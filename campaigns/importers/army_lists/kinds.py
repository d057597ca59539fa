"""The kind of a troop type: as a table names it, or as its name and cost suggest."""

import re

from campaigns.rules.orders.domain import PERSONALITIES, Kind
from campaigns.rules.points import ONE
from campaigns.rules.words import listed

_NAMES = {kind.replace("-", "").rstrip("s"): kind for kind in Kind} | {
    "heroe": Kind.HERO,
    "levie": Kind.LEVY,
    "skirmisher": Kind.FOOT_SKIRMISHERS,
}
# The first that matches wins. The two-letter words are the troop types of the DBx games.
_HINTS = (
    (Kind.LEADER, r"(second|sub|deputy|ally|allied).?warlord"),
    (Kind.WARLORD, r"warlord|c-in-c|cinc\b|commander.in.chief"),
    (Kind.LEADER, r"leader|sub.?general|ally.?general|general\b|commander"),
    (Kind.HERO, r"hero(es)?\b|champion"),
    (Kind.BAGGAGE, r"baggage(?! guard)|bge?\b|^camps?\b(?! (follow|guard|serv))"),
    (Kind.INFANTRY, r"(dismounted|foot) (knight|men.at.arms|sergeant)|on foot"),
    (Kind.MOUNTED_SKIRMISHERS, r"light (horse|cav)|horse.?archer|mounted (skirm|archer)|scout|hobilar|jinete|lh\b"),
    (Kind.FOOT_SKIRMISHERS, r"skirmish|javelin|slinger|psiloi|bidet|kern|ps\b"),
    (Kind.KNIGHTS, r"knight|chevalier|ritter|men.at.arms|gendarme|templar|hospitaller|cataphract|kn\b"),
    (Kind.CAVALRY, r"cavalry|horse|mounted|rider|lancer|teulu|ghulam|mamluk|turcopole|camel|cv\b"),
    (Kind.LEVY, r"lev(y|ies)\b|peasant|horde|pilgrim|p[eè]lerin|rabble|hd\b"),
    (Kind.INFANTRY, r"spear|pike|bill|blade|halberd|infantry|foot\b|(sp|pk|bd|ax|wb|bw)\b"),
)
# “Warlord's Bodyguard” and “Knights of the General” name whom the troops serve, not what they are.
_MASTER = re.compile(r"[\w-]+(['’]s\b|s['’])|\bof the (warlord|general|leader)|\w+ (?=(body)?guard|household|retinue)")
_MOST_OF_A_PERSONALITY = 3
_DBX_TYPE = re.compile(r"\b(Reg|Irr)\b|\b\d?(Kn|Cv|LH|Cm|El|Exp|Sp|Pk|Bd|Wb|Ax|Bw|Ps|Art|WWg|Hd|Bge)\b")


def is_dbx_type(text: str) -> bool:
    return bool(_DBX_TYPE.search(text))


def named(text: str) -> Kind | None:
    """The kind that a cell names outright, in any case, singular or plural."""
    return _NAMES.get(re.sub(r"[\W_]", "", text.casefold()).rstrip("s"))


def read(text: str) -> Kind:
    if kind := named(text):
        return kind
    raise ValueError(f"“{text[:30]}” is not a kind. The kinds are {listed(Kind)}; or leave it empty for a suggestion")


def hinted(name: str) -> list[Kind]:
    """The kinds that the words of a name suggest, the likeliest first."""
    name = name.casefold()
    without_master = _MASTER.sub(" ", name)
    found = []
    for kind, hint in _HINTS:
        if re.search(rf"\b(?:{hint})", without_master if kind in PERSONALITIES else name):
            found.append(kind)
    return found


def proposed(name: str, cost: int, most: int, *, in_army_points: bool) -> Kind:
    """A guess for the organizer to confirm.

    What is free and few is a personality. In army points, knights cost 2, and levy and foot skirmishers ½.
    """
    words = name.casefold()
    hints = hinted(name)
    if most > _MOST_OF_A_PERSONALITY or (in_army_points and cost == ONE // 2):
        # It is too many or too cheap for a personality, so any other hint comes first.
        hints.sort(key=lambda kind: kind in PERSONALITIES)
    kind = next(iter(hints), None)
    if in_army_points and kind in (None, Kind.INFANTRY) and cost == ONE // 2:
        return Kind.FOOT_SKIRMISHERS if re.search(r"archer|bow|gun", words) else Kind.LEVY
    if in_army_points and kind in (None, Kind.CAVALRY) and cost == 2 * ONE:
        return Kind.KNIGHTS
    if kind:
        return kind
    if cost:
        return Kind.INFANTRY
    return Kind.WARLORD if most <= _MOST_OF_A_PERSONALITY else Kind.LEVY
