"""Filters for the pages that are meant for paper."""

from django.utils.safestring import SafeString

from campaigns.queries.printing.battle_sheet import DeedBoxes
from campaigns.templating.library import Library

register = Library()


@register.filter
def deed_boxes(cell: DeedBoxes) -> SafeString:
    """A row of boxes to tick. It is not a template because white space between the boxes would make the row wrap."""
    html = '<span class="box"></span>' * cell.box_count
    if cell.may_exceed:
        html += "+"
    html += '<span class="box">W</span>' * cell.warlord_boxes
    return SafeString(html or "–")
