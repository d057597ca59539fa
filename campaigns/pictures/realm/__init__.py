"""A realm as inline SVG."""

from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from campaigns.rules.realm.geography import Geography
from campaigns.rules.realm.holdings import Holdings


class Lord(NamedTuple):
    name: str
    arms: str
    faction_colour: str = ""


def realm_svg(
    geography: Geography,
    holdings: Holdings,
    lords: Mapping[int, Lord],
    *,
    description: str,
    picture_url: str = "",
    link: Callable[[int], str] | None = None,
    marked: Collection[int] = (),
    focus: Collection[int] = (),
    small: bool = False,
) -> SafeString:
    fiefs = format_html_join(
        "",
        '<g data-fief="{}"><title>{}</title><path d="{}"/></g>',
        ((f.number, f.name, f.outline) for f in geography.fiefs),
    )
    return format_html(
        '<svg class="realm" viewBox="0 0 {} {}" role="img" aria-label="{}">{}</svg>',
        geography.width,
        geography.height,
        description,
        fiefs,
    )
