"""CSV that a spreadsheet opens as it was meant: accents intact, numbers as numbers, and text as text."""

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

Cell = str | int | float | datetime | None
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?"
# What a spreadsheet would take for a formula or an error, or for a truth value, a number, a date or a time.
_FORMULA = re.compile(r"[=+\-@#']")
_VALUE = re.compile(rf"true|false|(?=.*\d)([\d\W]|{_MONTH}|[ap]m?|e)+", re.IGNORECASE)
_LONGEST_VALUE = 40


@dataclass(frozen=True)
class Dialect:
    separator: str
    decimal_mark: str


DIALECTS = {"comma": Dialect(separator=",", decimal_mark="."), "semicolon": Dialect(separator=";", decimal_mark=",")}


def as_text(text: str) -> str:
    """A leading apostrophe keeps a spreadsheet from interpreting the cell."""
    line = " ".join(text.split())
    normalized = unicodedata.normalize("NFKC", line)
    if _FORMULA.match(normalized) or (len(normalized) <= _LONGEST_VALUE and _VALUE.fullmatch(normalized)):
        line = f"'{line}"
    # Opened with the other separator, a cell is cut there, and what follows must not be a formula either.
    return re.sub(r'([,;][ "]*)([=+\-@])', r"\1'\2", line)


def written(rows: Iterable[Sequence[Cell]], dialect: Dialect) -> Iterator[bytes]:
    """A row at a time, in UTF-8 with the byte order mark by which Excel knows it."""
    yield codecs.BOM_UTF8
    for row in rows:
        text = io.StringIO()
        csv.writer(text, delimiter=dialect.separator).writerow(_cell(cell, dialect) for cell in row)
        yield text.getvalue().encode()


def _cell(cell: Cell, dialect: Dialect) -> str | int | None:
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    if isinstance(cell, float):
        return str(cell).replace(".", dialect.decimal_mark)
    if isinstance(cell, datetime):
        return f"{cell:%Y-%m-%d %H:%M}"
    return as_text(cell) if isinstance(cell, str) else cell
