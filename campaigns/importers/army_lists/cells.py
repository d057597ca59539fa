"""Reading the cells of an army list. Each reader raises ValueError with a message for the organizer."""

import re
import unicodedata

from campaigns.importers.tables.cells import DASH, UNSAVED, is_date, is_error
from campaigns.rules import points
from campaigns.rules.orders.domain import NO_LIMIT, NO_MOVE, QUALITIES

_ANY_NUMBER = re.compile(r"∞|\*|any(?: number)?|unlimited|no (?:limit|max(?:imum)?)", re.IGNORECASE)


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
