"""Reading single cells. Each reader raises ValueError with a message for the organizer."""

import re
import unicodedata

from campaigns.rules import points
from campaigns.rules.orders.domain import NO_LIMIT, NO_MOVE, QUALITIES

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
# What a workbook's cell reads as if it has a formula whose result was never saved.
UNSAVED = "#UNSAVED!"
# A spreadsheet's error values, in any language: #N/A, #NV, #REF!, #¿NOMBRE?, Err:502, and #### for a narrow column.
_ERROR = re.compile(r"#(N/?[ABDV]|[¡¿]?[^\W\d][\w/ ]{1,15}[!?])|#{3,}|Err: ?\d{3}", re.IGNORECASE)
_ANY_NUMBER = re.compile(r"∞|\*|any(?: number)?|unlimited|no (?:limit|max(?:imum)?)", re.IGNORECASE)


def bare(text: str) -> str:
    """Without the marks that keep a spreadsheet from making a date of it: `'6-18`, `="6-18"`."""
    return re.sub(r"""^(?:'|=")(.*?)"?$""", r"\1", text)


def is_date(text: str) -> bool:
    return bool(_DATE.fullmatch(text))


def is_figure(text: str) -> bool:
    """Whether a cell is meant as a number or a range, however faulty."""
    return bool(re.fullmatch(r"(up to |[.,])?[\d½¼¾]\S*( ?(\W|to) ?\d+)?", bare(text))) or is_date(text)


def is_error(text: str) -> bool:
    return bool(_ERROR.fullmatch(text))


def refuse_error(text: str) -> None:
    if text == UNSAVED:
        raise ValueError(
            "it is a formula whose result was not saved. "
            "Recalculate the workbook in a spreadsheet and save it again, or type the value"
        )
    if is_error(text):
        raise ValueError(f"“{text[:30]}” is a spreadsheet's error, not a value. Correct the formula, or type the value")


def is_garbled(text: str) -> bool:
    """Whether a figure has a character that a dash or a ½ may have become in another code page."""
    return not re.sub(rf"{DASH}|[½¼¾⁄”″∞]", "", text).isascii()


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
    if not (found := re.fullmatch(r"(?P<digits>\d{1,3})(?:[.,]00?)?", unicodedata.normalize("NFKC", text))):
        raise ValueError(f"“{text[:30]}” is not a whole number from 0 to 999")
    return int(found["digits"])


def move(text: str) -> int:
    if is_blank(text):
        return NO_MOVE
    without_unit = re.sub(r"""(?<=\d) ?(["”″]|''|in|inches|cm|p)$""", "", text)
    return whole(without_unit)


def cost(text: str) -> int:
    if re.fullmatch(r"\d/1", text):
        raise ValueError(f"“{text}” may be a date. Write the cost as 2, 0.5 or ½")
    return points.parse(re.sub(r"(?i)(?<=[\d½¼¾]) ?(ap|pts?|points?)$", "", text))


def least(text: str) -> int:
    return 0 if is_blank(text) else whole(text)


def most(text: str) -> int:
    return NO_LIMIT if is_blank(text) or _ANY_NUMBER.fullmatch(text) else whole(text)


def is_pair(text: str) -> bool:
    """Whether it is a minimum and a maximum as a Min/Max column has them: `2/4`, `-/4`, `2/-`, or `-` for neither."""
    end = rf"(0|[1-9]\d{{0,2}}|{DASH}|∞)"
    return bool(re.fullmatch(rf"{end} ?/ ?{end}|{DASH}", text))


def pair(text: str) -> tuple[int, int]:
    low, _, high = text.partition("/")
    return least(low.strip()), most(high.strip())


def stands(text: str) -> tuple[int, int]:
    """`6-18` with any dash, `6 to 18`, `up to 4`, `-/4`, `2+`, `2/-`, `any`, or one number for exactly so many."""
    if "/" in text and is_pair(text) and not re.fullmatch(r"[\d /]+", text):
        return pair(text)
    if _ANY_NUMBER.fullmatch(text):
        return 0, NO_LIMIT
    plain = re.sub(r"^(?:up to|at most|max\.?) ?", "0 to ", text.casefold())
    plain = re.sub(r"^(?:at least|min\.?) ?(\d+)$|^(\d+) ?(?:\+|or more)$", r"\1\2 to any", plain)
    low, *after_dash = re.split(rf" ?(?:{DASH}{{1,2}}|to|\.\.) ?", plain)
    high = after_dash[-1] if after_dash else low
    if after_dash and _ANY_NUMBER.fullmatch(high):
        high = str(NO_LIMIT)
    if len(after_dash) > 1 or not all(re.fullmatch(r"\d{1,3}(\.00?)?", end) for end in (low, high)):
        raise ValueError(f"“{text[:30]}” is not a number of stands, such as 6-18, 2+ or 1 (at most 999)")
    return whole(low), whole(high)


def words(text: str) -> str:
    return "" if is_blank(text) else text


def quality(text: str) -> str:
    grades = {word: grade for grade, name in QUALITIES.items() for word in (grade.lower(), name)}
    return "" if is_blank(text) else grades.get(text.casefold(), text)
