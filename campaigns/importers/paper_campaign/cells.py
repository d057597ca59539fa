"""What one cell says. Each reader raises ValueError with a sentence that says what is wrong."""

import re
from collections.abc import Mapping, Sequence

from campaigns.importers.paper_campaign.headings import RESULTS, meaning_of, words_of
from campaigns.rules.warlords.advancement import SKILLS
from campaigns.rules.warlords.openings import MOST_RESULTS

_NOTHING = re.compile(r"[-–—]*|none|nil|n/a", re.IGNORECASE)
_WHOLE_NUMBER = re.compile(r"([-+]?[0-9]{1,9})(?:[.,]00?)?")
_BETWEEN_FIGURES = re.compile(r"\s*[-–—−/:.,\s]\s*")
_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
# A year, a figure padded with a zero, or a month. A date that has lost its format is five figures.
_DATE = re.compile(rf"[0-9]{{4}}|\b0[0-9]|{_MONTHS}", re.IGNORECASE)
_FIGURE_THEN_WORD = re.compile(r"([0-9]+)\s*([a-z]+)", re.IGNORECASE)
_WORD_THEN_FIGURE = re.compile(r"(?P<word>[a-z]+)[\s:]*(?P<figure>[0-9]+)", re.IGNORECASE)


def is_blank(text: str) -> bool:
    return bool(_NOTHING.fullmatch(text))


def whole_number(text: str, least: int, most: int) -> int:
    if is_blank(text):
        return 0
    found = _WHOLE_NUMBER.fullmatch(text.replace("−", "-"))
    if not found or not least <= int(found[1]) <= most:
        raise ValueError(f"“{text}” is not a whole number from {least:,} to {most:,}.")
    return int(found[1])


def record(text: str, order: Sequence[str] = RESULTS) -> dict[str, int]:
    """`3-1-2`, `3/1/2` or `3W 1D 2L`, as wins, draws and losses. Bare figures are in the given `order`."""
    results = dict.fromkeys(RESULTS, 0)
    if is_blank(text) or text == "0":
        return results
    if _DATE.search(text):
        raise ValueError(f"“{text}” is a date: the spreadsheet has changed what was typed. Type it again, as 3-1-2.")
    figures = _labelled_results(text) or _bare_figures(text, order)
    if not figures:
        raise ValueError(f"“{text}” is not wins, draws and losses. Write all three, as 3-1-2.")
    return results | {name: whole_number(figure, 0, MOST_RESULTS) for name, figure in figures.items()}


def _bare_figures(text: str, names: Sequence[str]) -> dict[str, str]:
    figures = [figure.removeprefix("+") for figure in _BETWEEN_FIGURES.split(text)]
    if len(figures) != len(names) or not all(map(str.isdecimal, figures)):
        return {}
    return dict(zip(names, figures, strict=True))


def _labelled_results(text: str) -> dict[str, str]:
    if text[0].isdecimal():
        pairs = _FIGURE_THEN_WORD.findall(text)
    else:
        pairs = [(figure, word) for word, figure in _WORD_THEN_FIGURE.findall(text)]
    figures = {meaning_of(word) or "": figure for figure, word in pairs}
    is_whole = len(figures) == len(re.findall("[0-9]+", text)) and set(figures) <= set(RESULTS)
    return figures if is_whole else {}


def skills(text: str, most: int) -> dict[str, int]:
    """`Combat +2, Initiative`, in which a bare name is one level, or `2/1/0` in the order of `SKILLS`."""
    levels = dict.fromkeys(SKILLS, 0)
    if is_blank(text) or text == "0":
        return levels
    figures = _bare_figures(text, list(SKILLS)) or _labelled_skills(text)
    return levels | {skill: whole_number(figure, 0, most) for skill, figure in figures.items()}


def _labelled_skills(text: str) -> dict[str, str]:
    figures = {}
    for part in filter(str.strip, re.split(r"[,;/&]|\band\b", text)):
        skill = meaning_of(re.sub(r"x?[0-9]+", " ", part))
        levels = re.findall(r"-?[0-9]+", part) or ["1"]
        if skill not in SKILLS or skill in figures or len(levels) > 1:
            raise ValueError(f"“{text}” is not a list of skills. Write it as “Combat 1, Initiative 2”.")
        figures[skill] = levels[0]
    return figures


def choice(text: str, names: Mapping[str, str]) -> str | None:
    """The key of the one choice that the text names, in full or by some of its words: `French`, `Baron (3)`."""
    words = [word for word in words_of(re.sub(r"[.,]00?$", "", text)) if word not in ("the", "sr")]
    for key, name in names.items():
        if words_of(text) == words_of(name) or words == words_of(key):
            return key
    partly = [key for key, name in names.items() if words and set(words) <= {*words_of(name), *words_of(key)}]
    return partly[0] if len(partly) == 1 else None
