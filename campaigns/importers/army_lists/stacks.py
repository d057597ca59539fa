"""Telling a second list under the first from one list that has sections or pages."""

import re

from campaigns.importers.army_lists import kinds
from campaigns.importers.army_lists.header import Columns, field_of, known_headings
from campaigns.importers.army_lists.troops import TroopReader, is_troop
from campaigns.importers.tables.grids import SheetRow
from campaigns.rules.refusal import refusal

_SECTION = re.compile(
    r"(?i).*\b(cont(inued|'?d)?|page \d+( of \d+)?)\W*|\W*\d*\W*|only .*"
    r"|(mounted|foot|core|optional|allied|other)( troops| units)?:?|(personalities|characters|allies|mercenaries):?"
)


def is_header(row: SheetRow) -> bool:
    return known_headings(row) >= 3 and not any(cell[0].isdigit() for cell in row.filled)


def refuse_second_list(rows: list[SheetRow], header: SheetRow, columns: Columns) -> None:
    """A second list has other columns, or a title over its header, or a warlord of its own after a break."""
    titles = [row.filled for row in rows if row.number < header.number]
    below = [row for row in rows if row.number > header.number]
    between: list[SheetRow] = []  # the rows since the last troop type
    last_break: SheetRow | None = None
    has_troops = False
    has_warlord = False
    for row in below:
        if is_header(row) or not is_troop(row, columns):
            if has_troops and is_header(row) and _starts_afresh(row, header, between, titles):
                _refuse(between[-1] if between else row)
            if is_header(row) or _is_title(row, titles):
                last_break = last_break or row
            between.append(row)
            continue
        if any(TroopReader(row, header, columns).warlord_claim):
            if has_warlord and last_break:
                _refuse(last_break)
            has_warlord = True
            last_break = None
        has_troops = True
        between = []


def _starts_afresh(again: SheetRow, header: SheetRow, between: list[SheetRow], titles: list[list[str]]) -> bool:
    """Whether a repeated header has other columns than the first, or a new title just above it."""
    for column, heading in enumerate(again.cells):
        if field_of(heading) not in (None, field_of(header.cell(column)), "min", "max"):
            return True
    return bool(between) and not is_header(between[-1]) and _is_title(between[-1], titles)


def _is_title(row: SheetRow, titles: list[list[str]]) -> bool:
    """Whether a line could name another list: it is not this one's title again, a page's, or a section's."""
    text = " ".join(row.filled)[:80]
    return row.filled not in titles and not kinds.named(text) and not _SECTION.fullmatch(text)


def _refuse(row: SheetRow) -> None:
    raise refusal(
        "two-lists",
        f"Row {row.number}: a second list begins here, at “{row.filled[0][:60]}”. Import one list at a time: "
        "paste just its rows. If it is all one list, keep one title, one header and one warlord.",
    )
