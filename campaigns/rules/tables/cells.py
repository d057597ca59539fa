"""Reading single cells. Each reader raises ValueError with a message for the organizer."""

import re
import unicodedata

from campaigns.rules import points
from campaigns.rules.domain import QUALITIES

DASH = r"[-‐‑‒–—―−﹘﹣－~]"
_MONTH = r"(?:jan|ene|f[eé][bv]|m[aä]?r|a[pvb]r|ma[iy]|ju[nli]|a[uog]|se[pt]|o[cktu]t|nov|d[eéi][czs])"
_DATE = re.compile(
    rf"""\d{{1,4}}([-/.])\ ?\d{{1,2}}\1\ ?\d{{1,4}}([ T].*)?  # 2027-06-18, 18/06/2027
    | \d{{1,2}}[-/. ]+{_MONTH}.* | {_MONTH}[^\W\d]*\.?[-/. ]+\d.*  # 18-Jun, Jun-18
    | 0[1-9][-/]\d\d | \d\d?/\d{{2,4}} | \d+:\d\d.*  # 05-06, 6/18, 6:18
    | 0[1-9][.,](0[1-9]|[12]\d|3[01]) | \d\d?\.\d\d?\.  # 01.02, 1.2.
    | [2-6]\d{{4}}(\.0+)?  # a date's serial number""",
    re.VERBOSE | re.IGNORECASE,
)


def bare(text: str) -> str:
    """Without the marks that keep a spreadsheet from making a date of it: `'6-18`, `="6-18"`."""
    return re.sub(r"""^(?:'|=")(.*?)"?$""", r"\1", text)


def is_date(text: str) -> bool:
    return bool(_DATE.fullmatch(text))


def is_figure(text: str) -> bool:
    """Whether a cell is meant as a number or a range, however faulty."""
    return bool(re.fullmatch(r"(up to |[.,])?[\d½¼¾]\S*( ?(\W|to) ?\d+)?", bare(text))) or is_date(text)


def is_garbled(text: str) -> bool:
    """Whether a figure has a character that a dash or a ½ may have become in another code page."""
    return not re.sub(rf"{DASH}|[½¼¾⁄”″]", "", text).isascii()


def refuse_ditto(text: str) -> None:
    if re.fullmatch(r"""(?i)-?(["“”„″〃]|''|,,)-?|ditto""", text):
        raise ValueError("it is a ditto mark. Type the value in full")


def refuse_date(text: str, example: str) -> None:
    if is_date(text):
        raise ValueError(
            f"“{text[:30]}” is a date: the spreadsheet has probably made it out of something like {example}. "
            "Format the column as Text and type the value again"
        )


def is_blank(text: str) -> bool:
    return bool(re.fullmatch(rf"{DASH}*|n/?a", text, re.IGNORECASE))


def whole(text: str) -> int:
    if not (found := re.fullmatch(r"(\d{1,3})(?:[.,]00?)?", unicodedata.normalize("NFKC", text))):
        raise ValueError(f"“{text[:30]}” is not a whole number from 0 to 999")
    return int(found[1])


def move(text: str) -> int:
    return 0 if is_blank(text) else whole(re.sub(r"""(?<=\d) ?(["”″]|''|in|inches|cm|p)$""", "", text))


def cost(text: str) -> int:
    if re.fullmatch(r"\d/1", text):
        raise ValueError(f"“{text}” may be a date. Write the cost as 2, 0.5 or ½")
    return points.parse(re.sub(r"(?i)(?<=[\d½¼¾]) ?(ap|pts?|points?)$", "", text))


def stands(text: str) -> tuple[int, int]:
    """`6-18` with any dash, `6 to 18`, `up to 4`, or one number for exactly so many."""
    ends = re.split(rf" ?(?:{DASH}{{1,2}}|to|\.\.) ?", text.casefold().replace("up to", "0 to"))
    if len(ends) > 2 or not all(re.fullmatch(r"\d{1,3}(\.00?)?", end) for end in ends):
        raise ValueError(f"“{text[:30]}” is not a number of stands, such as 6-18 or 1 (at most 999)")
    return whole(ends[0]), whole(ends[-1])


def quality(text: str) -> str:
    grades = {word: grade for grade, name in QUALITIES.items() for word in (grade.lower(), name)}
    return "" if is_blank(text) else grades.get(text.casefold(), text)
