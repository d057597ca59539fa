"""Text whose columns are lined up with spaces. An empty cell shows only in where the others stand."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from itertools import pairwise

_CELL = re.compile(r"\S+(?:\s\S+)*")
_Line = list[re.Match[str]]


def aligned_records(text: str) -> list[list[str]]:
    """Each line's cells. A short line is filled out with empty ones if its place in the columns is beyond doubt."""
    lines = [list(_CELL.finditer(_as_wide_as_shown(line))) for line in text.splitlines()]
    width = max(map(len, lines), default=0)
    # The lines that have every cell show where the columns are.
    columns = list(zip(*(line for line in lines if len(line) == width), strict=True))
    starts = [min(cell.start() for cell in column) for column in columns]
    ends = [max(cell.end() for cell in column) for column in columns]
    lined_up = all(end <= start for end, start in zip(ends, starts[1:], strict=False))
    records = []
    for line in lines:
        placed = _placed(line, starts, ends) if lined_up else None
        records.append(placed or [cell.group() for cell in line])
    return records


def _as_wide_as_shown(line: str) -> str:
    """A Chinese or Japanese character takes two places. The filler is invisible, and no cell keeps it."""
    if line.isascii():
        return line
    return "".join(char + "\u200b" if unicodedata.east_asian_width(char) in ("W", "F") else char for char in line)


def _placed(line: _Line, starts: list[int], ends: list[int]) -> list[str] | None:
    """The text in each column. None if a cell spans two columns or none, or if two cells share one."""
    if len(line) < 2:
        return None
    first_columns = [bisect_right(ends, cell.start()) for cell in line]
    last_columns = [bisect_left(starts, cell.end()) - 1 for cell in line]
    if first_columns != last_columns or any(left == right for left, right in pairwise(first_columns)):
        return None
    texts = {column: cell.group() for column, cell in zip(first_columns, line, strict=True)}
    return [texts.get(column, "") for column in range(len(starts))]
