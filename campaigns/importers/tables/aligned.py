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
    columns = list(zip(*(line for line in lines if len(line) == width), strict=True))
    starts = [min(cell.start() for cell in column) for column in columns]
    ends = [max(cell.end() for cell in column) for column in columns]
    lined_up = all(end <= start for end, start in zip(ends, starts[1:], strict=False))
    return [(lined_up and _placed(line, starts, ends)) or [cell[0] for cell in line] for line in lines]


def _as_wide_as_shown(line: str) -> str:
    """A Chinese or Japanese character takes two places. The filler is invisible, and no cell keeps it."""
    if line.isascii():
        return line
    return "".join(char + "\u200b" * (unicodedata.east_asian_width(char) in "WF") for char in line)


def _placed(line: _Line, starts: list[int], ends: list[int]) -> list[str] | None:
    """None unless each cell lies under one column, and under its own."""
    if len(line) < 2:
        return None
    firsts = [bisect_right(ends, cell.start()) for cell in line]
    lasts = [bisect_left(starts, cell.end()) - 1 for cell in line]
    if firsts != lasts or any(left == right for left, right in pairwise(firsts)):
        return None
    texts = {column: cell[0] for column, cell in zip(firsts, line, strict=True)}
    return [texts.get(column, "") for column in range(len(starts))]
