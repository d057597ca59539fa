"""Filters and functions for the history pages, and for what people write."""

from collections.abc import Iterable
from typing import Protocol

from django.utils.safestring import SafeString

from campaigns.access import Viewer
from campaigns.actions.history.posts import may_edit
from campaigns.models import Campaign, LedgerEntry, Post, Warlord
from campaigns.models.prepared import prepared
from campaigns.paths import path_to
from campaigns.queries import obstacles
from campaigns.queries.battles.fights import Fight
from campaigns.queries.history.chronicle import ChronicleLine
from campaigns.templating.common import linked, named
from campaigns.templating.library import Library
from campaigns.text.markdown import Page, to_html, with_links
from campaigns.text.numbers import day_in

register = Library()
register.filter(may_edit)
register.function(Page, name="prose_page")


@register.filter
def prose(text: str, under: int = 2) -> SafeString:
    """Markdown, placed below a heading of that level."""
    return SafeString(to_html(text, under))


@register.filter
def addresses_linked(text: str) -> SafeString:
    """Plain text, such as a caption or a reason, with its addresses made links."""
    return SafeString(with_links(text))


@register.filter
def linked_for(warlord: Warlord, viewer: Viewer) -> SafeString:
    """Like `linked`, but with no link on a lent phone, which does not open a warlord's page."""
    return named(warlord) if viewer.is_lent else linked(warlord, viewer.campaign)


@register.filter
def one_of_many(text: str, under: int, page: Page) -> SafeString:
    """Like `prose`, for a template that can draw any number of texts. They share one `prose_page()`."""
    return SafeString(page.to_html(text, under))


@register.function
def page_description(title: str, campaign: Campaign) -> str:
    return f"{title}, from {campaign.name}, a campaign of Day of Battle II."


@register.filter
def when_and_where(line: ChronicleLine, campaign: Campaign) -> SafeString:
    """`4 Jan 2027 · round 2 · battle 5`, which leads to the battle or the news."""
    parts = [day_in(line.at, campaign.zone)]
    if line.round:
        parts.append(f"round {line.round}")
    if line.battle:
        parts.append(f'<a href="{path_to("battle", campaign.slug, line.battle)}">battle {line.battle}</a>')
    elif line.event.key == "news-posted":
        parts.append(f'<a href="{path_to("news", campaign.slug)}">read the news</a>')
    return SafeString(" · ".join(parts))


class LedgerRowShown(Protocol):
    entry: LedgerEntry
    battle: int | None
    is_undone: bool


@register.function
def ledger_link(campaign: Campaign, warlord: Warlord, row: LedgerRowShown) -> str:
    """Where an entry of his ledger is explained: on its battle's page, or else in the chronicle."""
    if not row.battle:
        return f"{path_to('chronicle', campaign.slug)}?warlord={warlord.number}&round={row.entry.round}"
    section = "revisions" if row.is_undone or row.entry.reverses_id else "honor"
    return f"{path_to('battle', campaign.slug, row.battle)}#{section}"


@register.function
def ledger_remarks(row: LedgerRowShown) -> str:
    """`Round 2, battle 5. Later undone`."""
    when = f"Round {row.entry.round}" if row.entry.round else "Before round 1"
    remarks = [f"{when}, battle {row.battle}" if row.battle else when]
    if row.is_undone:
        remarks.append("Later undone")
    if row.entry.correction:
        remarks.append(f"Correction: {row.entry.correction}")
    return ". ".join(remarks)


@register.part("history/reports.html")
def battle_reports(viewer: Viewer, fight: Fight) -> dict[str, object]:
    """The players' own accounts of a battle."""
    posts = _posts(fight.battle.pk) if fight.battle.is_revealed else []
    may_write = not obstacles.to_write_story(fight.battle) and fight.speaks_for(viewer) is not None
    may_write &= not any(viewer.holds(post.author_id) for post in posts)
    context = {"viewer": viewer, "campaign": viewer.campaign, "battle": fight.battle}
    return context | {"posts": posts, "may_write": may_write}


@prepared
def _posts(battle: int) -> Iterable[Post]:
    return Post.objects.filter(battle=battle).select_related("author").order_by("number")
