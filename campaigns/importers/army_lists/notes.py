"""What the lines above and below a table say about its domain."""

import re
from collections.abc import Iterable
from contextlib import suppress

from campaigns.importers.tables.cells import DASH
from campaigns.rules import points
from campaigns.rules.rulebooks.field_types import LONGEST_LABEL
from campaigns.rules.words import SPELLED_NUMBERS

_COUNT = rf"[1-9]\d?|{'|'.join(SPELLED_NUMBERS)}"
_NO_RANGE = rf"(?! ?(?:{DASH}|to|or) ?\d)"
_PERSONALITIES = re.compile(
    rf"(?:at most|up to|no more than|max(?:imum|\.)?(?: of)?|only) (?P<count_before>{_COUNT}) personalit"
    rf"|personalit(?:y|ies)(?: limit)?\W{{1,3}}(?:at most |up to |max\.? )?(?P<count_after>{_COUNT})\b{_NO_RANGE}"
)
# A multiplier, taken whole. A range or a count of features is something else.
_TERRAIN = re.compile(
    r"terrain(?: features?)?\W{0,3}[x×*]? ?"
    r"(?P<multiplier>(?>(?:\d+ ?)?[½¼¾]|(?:\d+ )?\d/\d+|\d+, (?:5|[27]5)$|\d+(?:[.,]\d+)?))"
    rf"{_NO_RANGE}(?! (?:feature|piece))",
    re.MULTILINE,
)
_HEADING = re.compile(r"(?i)\W*(notes?|n\.?b\.?|remarks?|special( rules?)?)( \d)?\s*(:,?\s*|$)")
_NO_RULE = re.compile(r"(?i)((grand |sub[- ]?)?totals?|\w+ totals?|sum)\b[^.]*|sep=.*|```.*|#.*|page \d.*|[\W\d]*")
_MOST_WORDS_OF_A_TITLE = 3


def is_condition(line: str) -> bool:
    """Whether a line among the troops limits those under it: “Only after 1150 AD:”."""
    return bool(re.fullmatch(r"(?i)only .{1,100}:", line))


def is_sentence(line: str) -> bool:
    return len(line.split()) > _MOST_WORDS_OF_A_TITLE


def special_rules(lines: Iterable[str]) -> str:
    """The lines that say more than a heading, a total, or a limit that the domain holds as a number."""
    texts = (_without_heading(line) for line in lines)
    rules = (text for text in texts if not _NO_RULE.fullmatch(text) and not _only_limits(text))
    return "\n".join(dict.fromkeys(rules))


def _without_heading(line: str) -> str:
    heading = _HEADING.match(line)
    return line[heading.end() :] if heading else line


def _only_limits(line: str) -> bool:
    """Whether a line gives the limit on personalities or the terrain multiplier, and nothing else."""
    text = line.casefold()
    rest = _TERRAIN.sub("", _PERSONALITIES.sub("", text))
    if rest == text:
        return False
    # The pattern stops at “personalit”, so the end of that word is left over.
    return not re.search(r"\w", re.sub(r"\b(ies|y|and|in all)\b", "", rest))


def personalities(notes: Iterable[str]) -> int | None:
    if not (found := _PERSONALITIES.search(" ".join(notes).casefold())):
        return None
    count = found["count_before"] or found["count_after"]
    return int(count) if count.isdigit() else SPELLED_NUMBERS[count]


def terrain(notes: Iterable[str]) -> int | None:
    if found := _TERRAIN.search("\n".join(notes).casefold()):
        with suppress(ValueError):
            return points.parse(found["multiplier"].replace(", ", ","))
    return None


def domain_name(titles: Iterable[str]) -> str:
    """The first usable title, without a closing “domain” and not all in one case."""
    for title in titles:
        has_letter = re.search(r"[^\W\d]", title)
        is_no_title = re.match(r"(?i)sep=|#|```|sheet ?\d*$", title)
        if has_letter and title.isprintable() and not is_no_title:
            name = re.sub(r"(?i)\s+domain$", "", title)[:LONGEST_LABEL].strip()
            return name.title() if name.isupper() or name.islower() else name
    return "New domain"
