"""Tags for the standings table."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns.queries.standings import Sort

register = template.Library()

_HEADING = '<th scope="col" class="{}" aria-sort="{}"><a href="?sort={}#standings" rel="nofollow">{}</a></th>'


@register.simple_tag
def sort_heading(current: Sort, column: str, label: str, classes: str = "num") -> SafeString:
    """A heading that sorts the standings by `column`, a key of `SORT_ORDERS`, or reverses them if they already are."""
    if current.column != column:
        return format_html(_HEADING, classes, "none", Sort(column), label)
    direction = "descending" if current.is_descending else "ascending"
    return format_html(_HEADING, classes, direction, Sort(column, is_reversed=not current.is_reversed), label)
