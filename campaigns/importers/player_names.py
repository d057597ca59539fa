"""Players' names, out of a sign-up sheet, a list in a chat or a mail's recipients."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from campaigns.importers.tables.cells import is_date, is_error
from campaigns.importers.tables.grids import Grid, SheetRow, text_grids
from campaigns.importers.tables.headings import words_before_brackets
from campaigns.text.contacts import contacts_in, without_contacts

_MOST_TITLE_ROWS = 30
# What a column of names may be headed, the likeliest first.
_WHOLE_NAME = (
    re.compile(r"(name of )?players?( s)?( names?)?"),
    re.compile(r"((what is|what s|please enter|enter) )?(your )?(full |real |display )?(names?|nom|nombre|naam)"),
    re.compile(r"(your )?(name (and |or )?(surname|nickname|handle|alias)|first (name )?(and )?last name)"),
    re.compile(r"(members?|attendees?|participants?|entrants?|who)( names?)?"),
)
_FIRST_NAME = re.compile(r"(your )?((first|given|christian) ?name|forename|prénom|vorname)")
_LAST_NAME = re.compile(r"(your )?((last|family) ?name|surname|nom|nachname|name)")
_OTHER_HEADING = re.compile(r"e ?mail( address)?|(tele)?phone( number)?|mobile|timestamp")
_BULLET = re.compile(r"^(?:[-*–—]\s|[•·▪◦✅✔☑]\ufe0f?|\[[ xX]?\])\s*")
_NUMBER = re.compile(r"^[#(]?\d{1,3}(?:\s*[.):–—-](?!\d)|\s|$|\ufe0f?\u20e3)\s*")


@dataclass(frozen=True)
class PassedOver:
    text: str
    why: str


@dataclass(frozen=True)
class PastedNames:
    names: list[str]
    passed_over: list[PassedOver]


def read_names(grids: Iterable[Grid]) -> PastedNames:
    """`grids` are the sheets of a workbook, or the ways in which a text might be divided."""
    grids = [grid for grid in grids if grid.rows]
    found = list(_names_under_header(grids) or _names_without_header(grids))
    names = [each for each in found if isinstance(each, str)]
    return PastedNames(names, [each for each in found if isinstance(each, PassedOver)])


def _name_columns(row: SheetRow) -> list[int]:
    """The columns that make up a name, if this row is a header."""
    headings = [words_before_brackets(cell) for cell in row.cells]

    def column_of(pattern: re.Pattern[str]) -> int | None:
        return next((index for index, heading in enumerate(headings) if pattern.fullmatch(heading)), None)

    if (first := column_of(_FIRST_NAME)) is not None:
        last = column_of(_LAST_NAME)
        return [first] if last is None else [first, last]
    for pattern in _WHOLE_NAME:
        if (whole := column_of(pattern)) is not None:
            return [whole]
    return []


def _names_under_header(grids: Sequence[Grid]) -> list[str | PassedOver]:
    """The names under a header. Empty if there is no header."""
    headers = [(grid, row) for grid in grids for row in grid.rows[:_MOST_TITLE_ROWS] if _name_columns(row)]
    if not headers:
        return []
    widest = max(len(row.filled) for _, row in headers)
    grid, header = next((grid, row) for grid, row in headers if len(row.filled) == widest)
    columns = _name_columns(header)
    found: list[str | PassedOver] = []
    for row in grid.rows:
        line = ", ".join(row.filled)
        if row.number < header.number:
            found.append(PassedOver(line, "It is above the header."))
        elif row.filled == header.filled:
            found.append(PassedOver(line, "It is the header."))
        else:
            found += _name_in(" ".join(row.cell(column) for column in columns), line)
    return found


def _names_without_header(grids: Sequence[Grid]) -> Iterator[str | PassedOver]:
    if not grids:
        return
    grid = next(filter(_is_table, grids), grids[0])
    is_numbered = sum(bool(_NUMBER.match(row.filled[0])) for row in grid.rows) > 1
    # In a numbered list, whatever comes before the first number is a title.
    has_begun = not is_numbered
    for row in grid.rows:
        line = ", ".join(row.filled)
        has_begun = has_begun or bool(_NUMBER.match(line) or _NUMBER.match(row.filled[0]))
        has_heading = any(_OTHER_HEADING.fullmatch(words_before_brackets(cell)) for cell in row.filled)
        if not has_begun or line.endswith(":") or has_heading:
            yield PassedOver(line, "It reads as a title.")
        elif len(grid.rows) == 1 or _lists_recipients(line):
            yield from _name_in_each_cell(row)
        else:
            yield from _leftmost_name(row, line)


def _is_table(grid: Grid) -> bool:
    """Whether the separator really divides cells. A name may have a comma or two spaces in it, so those need proof."""
    cells = [cell for row in grid.rows if len(row.filled) > 1 for cell in row.filled]
    if grid.separator not in (",", " ") or (len(grid.rows) == 1 and grid.separator == ","):
        return bool(cells)
    return any(not _could_be_name(cell) for cell in cells)


def _could_be_name(cell: str) -> bool:
    return any(letter.isalpha() for letter in without_contacts(cell)) and not is_date(cell)


def _lists_recipients(line: str) -> bool:
    return line.count(">") > 1 and len(contacts_in(line)) > 1


def _name_in_each_cell(row: SheetRow) -> Iterator[str | PassedOver]:
    cells = row.filled
    if len(cells) == 1 and _lists_recipients(cells[0]):
        by_commas = next(grid for grid in text_grids(cells[0]) if grid.separator == ",")
        cells = by_commas.rows[0].filled
    for cell in cells:
        yield from _name_in(cell, cell)


def _leftmost_name(row: SheetRow, line: str) -> Iterator[str | PassedOver]:
    candidates = [cell for cell in row.filled if _could_be_name(cell)] if len(row.filled) > 1 else row.filled
    yield from _name_in(next(iter(candidates), ""), line)
    if others := candidates[1:]:
        yield PassedOver(", ".join(others), "It is in another column.")


def _name_in(text: str, line: str) -> Iterator[str | PassedOver]:
    """The name in a cell, less its bullet, number and contacts. An empty place in a list gives nothing."""
    bare = without_contacts(text.strip())
    name = _NUMBER.sub("", _BULLET.sub("", bare)).strip(" ,;")
    if any(map(is_error, [bare, *bare.split()])):
        yield PassedOver(line, "The spreadsheet has an error there, or a formula with no saved result.")
    elif name and not re.fullmatch(r"[-=_.…*•–—` ]+|```\w+", name):
        yield name
    elif contacts_in(line) or _could_be_name(line):
        yield PassedOver(line, "It has no name.")
