"""Functions for the standings. Those that draw a row of a grid are here because a loop in a template is slower."""

from functools import lru_cache

from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns.queries.campaign.overview import HeadToHeadRow
from campaigns.queries.standings import HonorByRound, Sort
from campaigns.rules.results.statistics import WinRecord
from campaigns.templating.library import Library

register = Library()

_HEADING = '<th scope="col" class="{}" aria-sort="{}"><a href="?sort={}#standings" rel="nofollow">{}</a></th>'


@register.function
@lru_cache(maxsize=512)
def sort_heading(current: Sort, column: str, label: str, classes: str = "num") -> SafeString:
    """A heading that sorts the standings by `column`, a key of `SORT_ORDERS`, or reverses them if they already are."""
    if current.column != column:
        return format_html(_HEADING, classes, "none", Sort(column), label)
    direction = "descending" if current.is_descending else "ascending"
    return format_html(_HEADING, classes, direction, Sort(column, is_reversed=not current.is_reversed), label)


@register.function
def head_to_head_cells(row: HeadToHeadRow, own_column: int) -> SafeString:
    cells = [_record_cell(record) for record in row.records]
    cells[own_column] = '<td class="self"></td>'
    return SafeString("".join(cells))


def _record_cell(record: WinRecord | None) -> str:
    return f'<td class="{record.balance}">{record.score}</td>' if record else "<td></td>"


@register.function
def round_cells(line: HonorByRound, round_numbers: range) -> SafeString:
    return SafeString("".join(f'<td class="num">{line.totals[number]}</td>' for number in round_numbers))


@register.filter
@lru_cache(maxsize=512)
def movement(places: int) -> str:
    """An arrow for the places gained, or lost if negative. Nothing for a row that has not moved."""
    if not places:
        return ""
    tone, direction, arrow = ("good", "up", "▲") if places > 0 else ("bad", "down", "▼")
    count = abs(places)
    return format_html(
        '<small class="{}" role="img" aria-label="{} {}">{}{}</small>', tone, direction, count, arrow, count
    )
