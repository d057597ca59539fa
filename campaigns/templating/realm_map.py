"""The map on its own page and on others."""

from collections.abc import Iterable
from functools import lru_cache
from html import escape

from django.utils.safestring import SafeString

from campaigns.models import Campaign, Realm, Warlord
from campaigns.paths import path_to
from campaigns.queries.realm.crowding import crowding_notice
from campaigns.queries.realm.map import ListedFief, RealmMap
from campaigns.queries.warlords.families import Families
from campaigns.templating.library import Library

register = Library()
register.filter(crowding_notice)


@register.filter
def fief_list(fiefs: Iterable[ListedFief], campaign: Campaign | None = None) -> SafeString:
    """With `campaign`, each leads to its page. A loop in a template would be most of a large map's time."""
    slug = campaign.slug if campaign else ""
    return SafeString(", ".join([_listed_fief(fief, slug) for fief in fiefs]))


@lru_cache(maxsize=2048)
def _listed_fief(fief: ListedFief, slug: str) -> str:
    name = escape(fief.name)
    if slug:
        name = f'<a href="{path_to("fief", slug, fief.number)}">{name}</a>'
    if fief.is_castle:
        return f"<b>{name}</b> (castle)"
    return f'{name} <span class="bad">(burned)</span>' if fief.is_burned else name


@register.part("realm/card.html")
def realm_card(campaign: Campaign, families: Families | None = None, realm: Realm | None = None) -> dict[str, object]:
    return {"campaign": campaign, "map": RealmMap(campaign, families=families, realm=realm)}


@register.part("realm/lands.html")
def warlord_lands(campaign: Campaign, warlord: Warlord, families: Families) -> dict[str, object]:
    """A fallen warlord's lands have gone to the heir."""
    shown = RealmMap(campaign, families=families)
    seat = warlord.seat.number
    fiefs = shown.fiefs_of(seat) if warlord.heads_line and shown.realm else []
    if not fiefs:
        return {}
    own = [fief.number for fief in fiefs]
    svg = shown.drawn(marked=own, focus=own, small=True, rough=True)
    return {"campaign": campaign, "fiefs": fiefs, "score": shown.scores[seat], "svg": svg}
