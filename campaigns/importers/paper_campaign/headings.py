"""What the headings of a sheet mean."""

import re
from collections.abc import Sequence

from campaigns.importers.tables.grids import SheetRow
from campaigns.rules.warlords.advancement import SKILLS
from campaigns.rules.warlords.openings import TALLIES
from campaigns.rules.words import folded

# Every column that is read, in the order of the preview.
LABELS = {
    "player": "Player",
    "warlord": "Warlord",
    "pronoun": "Pronoun",
    "domain": "Domain",
    "motivation": "Motivation",
    "rank": "Rank",
    "esteem": "Esteem",
    "skills": "Skills",
    **SKILLS,
    "earned": "Honor earned",
    "purse": "Honor to spend",
    "record": "Won–drawn–lost",
    **TALLIES,
    "status": "Status",
}
RESULTS = ("wins", "draws", "losses")
# What a tournament does not have.
ADVANCEMENT = ("rank", "esteem", "skills", *SKILLS, "purse")

_HEADINGS = {
    "player": "player|players|player name|players name|real name|member|played by|who",
    "warlord": "warlord|warlords|warlord name|warlords name|character|character name|lord|general|commander|leader",
    "domain": "domain|army list|nation|nationality|realm|kingdom",
    "pronoun": "pronoun|pronouns",
    "motivation": "motivation|motive",
    "rank": "sr|social rank|title",
    "esteem": "esteem|esteem level|esteem steps",
    "skills": "skills|skill",
    "combat": "combat|combat skill",
    "initiative": "initiative|init|initiative skill",
    "personal_combat": "personal combat|pc|personal|pers combat|personal combat skill",
    "earned": "honor earned|earned|earned honor|total honor|honor total|total earned|total honor earned|honor won"
    "|lifetime honor|career honor",
    "purse": "honor to spend|to spend|purse|unspent|unspent honor|honor unspent|honor left|left to spend|available"
    "|honor available|available honor|remaining|honor remaining|remaining honor|balance|banked|spendable"
    "|spendable honor|honor in hand|in hand",
    "record": "record|results|wdl|wld|battle record",
    "wins": "wins|win|won|w|victories|battles won|games won",
    "draws": "draws|draw|drawn|drew|d|ties|tied|t|battles drawn|games drawn",
    "losses": "losses|loss|lost|l|defeats|battles lost|games lost",
    "battles": "battles fought|fought|played|games played|battles played|battles|games",
    "holds": "holds|held",
    "status": "status",
}
_MEANINGS = {heading: column for column, headings in _HEADINGS.items() for heading in headings.split("|")}
# Each takes the first of its meanings that no plainer heading has. They are tried in this order.
_LOOSE_MEANINGS = {
    "name": ("player", "warlord"),
    "names": ("player", "warlord"),
    "rank": ("rank",),
    "army": ("domain",),
    "list": ("domain",),
    "honor": ("earned",),
    "score": ("earned",),
    "hp": ("earned",),
    "total": ("earned",),
    "points": ("earned",),
    "pts": ("earned",),
}


def words_of(text: str) -> list[str]:
    plain = re.sub(r"['’]", "", folded(text)).replace("honour", "honor").replace("honor points", "honor")
    return re.findall(r"[^\W_]+", plain)


def meaning_of(phrase: str) -> str | None:
    return _MEANINGS.get(" ".join(words_of(phrase)))


def order_of_results(heading: str) -> Sequence[str]:
    """The order in which a heading such as `W/L/D` names wins, draws and losses. Empty if it names fewer than two."""
    words = [letter for word in words_of(heading) for letter in (word if word in ("wdl", "wld") else [word])]
    named = [meaning for word in words if (meaning := _MEANINGS.get(word, "")) in RESULTS]
    return named if len(set(named)) == len(named) > 1 else ()


def _readings(heading: str) -> list[str]:
    """With and without what it has in brackets."""
    return [" ".join(words_of(text)) for text in (heading, re.sub(r"\([^()]*\)", "", heading))]


def columns_of(row: SheetRow) -> dict[str, list[int]]:
    """By meaning, the columns that this row would head. Two with one meaning are a fault of the sheet."""
    columns: dict[str, list[int]] = {}
    loose: dict[str, list[int]] = {}
    for index, heading in enumerate(row.cells):
        readings = _readings(heading)
        meaning = "record" if order_of_results(heading) else next(filter(None, map(_MEANINGS.get, readings)), None)
        if meaning:
            columns.setdefault(meaning, []).append(index)
        elif readings[-1] in _LOOSE_MEANINGS:
            loose.setdefault(readings[-1], []).append(index)
    for heading, meanings in _LOOSE_MEANINGS.items():
        free = [meaning for meaning in meanings if meaning not in columns]
        if free and heading in loose:
            columns[free[0]] = loose[heading]
    for whole, parts in (("record", RESULTS), ("skills", SKILLS)):
        if all(part in columns for part in parts):
            columns.pop(whole, None)
        elif whole in columns:
            columns = {meaning: found for meaning, found in columns.items() if meaning not in parts}
    return columns
