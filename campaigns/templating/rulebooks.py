"""Filters for the pages of the rules."""

from fractions import Fraction

from django.utils.html import format_html

from campaigns.rules.rulebooks.origins import Origin
from campaigns.rules.rulebooks.parts import Value
from campaigns.rules.words import percent
from campaigns.templating.library import Library

register = Library()
register.filter(percent)
_TONES = {Origin.PUBLISHED: "good", Origin.RULING: "gold", Origin.HOUSE: "", Origin.CHANGED: "bad"}


@register.filter
def badge(origin: Origin) -> str:
    """An origin as a badge. A phone shows only its first word."""
    first, _, rest = origin.partition(" ")
    more = format_html('<span class="wide-only"> {}</span>', rest) if rest else ""
    return format_html('<span class="badge origin {}">{}{}</span>', _TONES[origin], first, more)


@register.filter
def with_origin(value: Value, usual: Origin) -> str:
    """A value, with its origin where that is not the table's usual one."""
    return value.text if value.origin == usual else format_html("{}{}", value.text, badge(value.origin))


@register.filter
def odds(chance: Fraction) -> str:
    """A percentage that is 0 or 100 only when that is exact."""
    if chance in (0, 1):
        return "always" if chance else "never"
    return percent(chance)


@register.filter
def tenths(number: Fraction) -> str:
    return f"{float(number):.1f}"
