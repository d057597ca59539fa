"""A realm as inline SVG, and the pictures of its legend. The styles are in map.css."""

from collections.abc import Callable, Collection, Mapping
from html import escape
from zlib import crc32

from django.utils.http import int_to_base36
from django.utils.safestring import SafeString

from campaigns.pictures.realm import labels, scenery
from campaigns.pictures.realm.lands import HeldLands
from campaigns.pictures.realm.lords import Lord, tint_attribute
from campaigns.pictures.realm.paths import grid_step
from campaigns.pictures.realm.symbols import CASTLE, FIRE, VILLAGE
from campaigns.pictures.realm.view import NAME_SIZE, window_on
from campaigns.rules.realm.geography import Geography
from campaigns.rules.realm.holdings import Holdings

__all__ = ["Lord", "realm_svg", "symbol_key", "tint_svg"]

LARGEST_TOKEN = 1.9
# A crop that would need its names enlarged by less than this is close enough to show everything.
CLOSE_UP = 1.15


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
    rough: bool = False,
) -> SafeString:
    """`marked` fiefs are outlined, and `focus` crops to those fiefs. A `small` map has fewer details.

    A `rough` one has simpler lines too, which would show if it were drawn much wider than a phone.
    """
    window = window_on(geography, focus, is_picture=bool(picture_url), small=small)
    fiefs = [fief for fief in geography.fiefs if window.shows(fief)]
    if picture_url:
        fiefs = [labels.kept_on_picture(fief, geography, window.scale) for fief in fiefs]
    shown_holdings = [(each.holder, each.is_castle, each.is_burned) for each in holdings.values()]
    key = _key(description, window, sorted(marked), small, shown_holdings)
    step = grid_step(window.width) if rough else 1
    lands = HeldLands(fiefs, holdings, lords, window, key)
    is_detailed = window.phone_enlargement < CLOSE_UP if focus else not small
    token_size = 1 if is_detailed or picture_url else min(window.phone_enlargement, LARGEST_TOKEN)

    called = [] if is_detailed else [fief for fief in fiefs if fief.number in (marked or focus)]
    if picture_url:
        ground = f'<image href="{escape(picture_url)}" width="{geography.width}" height="{geography.height}"/>'
    else:
        ground = scenery.sea_and_land(geography, key, step)
    is_wide = is_detailed and not focus and window.phone_enlargement > 1
    name_size = window.name_size_on_phone if focus else NAME_SIZE
    flags = {
        "realm": True,
        "on-picture": picture_url,
        "in-small": not is_detailed,
        "in-focus": focus,
        "is-wide": is_wide,
        window.room_class: is_wide,
    }
    layers = [
        lands.definitions(token_size, with_villages=is_detailed),
        f'<g aria-hidden="true">{ground}{lands.tints()}',
        scenery.countryside(geography, key) + lands.frontiers() if is_detailed else "",
        scenery.waters(geography, key, step),
        lands.marks(marked),
        "" if picture_url or focus else scenery.frame(geography),
        "</g>",
        lands.fiefs(link, is_detailed=is_detailed, name_size=name_size, grid_step=step),
        labels.enlarged_names(called, window, drop=round(13 * token_size) if token_size > 1 else 0),
    ]
    return SafeString(
        f'<svg class="{" ".join(name for name, is_so in flags.items() if is_so)}" width="{window.legible_pixels}" '
        f'viewBox="{window.left} {window.top} {window.width} {window.height}" '
        f'role="{"group" if link else "img"}" aria-label="{escape(description)}">{"".join(layers)}</svg>'
    )


def tint_svg(seat: int, lords: Mapping[int, Lord]) -> SafeString:
    """A swatch of this holder's lands."""
    square = 'x="-20" y="-36" width="40" height="40" rx="5"'
    return _legend_svg(
        f'<rect class="land" {square}/><g {tint_attribute(seat, lords)}>'
        f'<rect class="tint" {square}/><rect class="hem" {square}/></g>'
    )


def symbol_key() -> list[tuple[SafeString, str]]:
    return [
        (_legend_svg(CASTLE), "A castle, which cannot be lost"),
        (_legend_svg(FIRE), "Burned in a raid"),
        (_legend_svg(f'<g transform="scale(1.6)">{VILLAGE}</g>'), "Held by no one"),
    ]


def _legend_svg(shapes: str) -> SafeString:
    return SafeString(f'<svg class="realm-symbol" viewBox="-27 -42 54 50" aria-hidden="true">{shapes}</svg>')


def _key(*drawn: object) -> str:
    """Begins each id, so that different maps can share a page."""
    return f"m{int_to_base36(crc32(repr(drawn).encode()) % 36**4)}-"
