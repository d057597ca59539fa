"""The Atom feed of a public campaign."""

import json
import re
from datetime import datetime
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.feedgenerator import Atom1Feed
from django.utils.html import escape
from django.views.decorators.http import require_safe

from campaigns.models import Campaign
from campaigns.paths import absolute, path_to
from campaigns.queries.history.chronicle import PAGE, ChronicleLine, page_of_headlines
from campaigns.queries.history.feed import FeedBiography, FeedPost, latest_biographies, latest_posts
from campaigns.rules.orders.seal import fingerprint
from campaigns.text import markdown
from campaigns.text.events.base import EntryKind, HistoryEvent
from campaigns.text.events.first_release import StoredText
from campaigns.views.loaders import viewer_or_404

_LONGEST_TITLE = 100
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


@require_safe
def feed(request: HttpRequest, slug: str) -> HttpResponse:
    """The chronicle's headlines, with news, reports and biographies in full."""
    campaign = viewer_or_404(request, slug).campaign
    if not campaign.public:
        raise Http404
    site = absolute(request, "/").removesuffix("/")
    texts = markdown.Page()
    items = [_of_post(site, campaign, post, texts.to_html(post.text)) for post in latest_posts(campaign)]
    items += [_of_biography(site, campaign, life, texts.to_html(life.text)) for life in latest_biographies(campaign)]
    items += [_of_entry(site, campaign, entry) for entry in page_of_headlines(campaign) if entry.kind != EntryKind.NEWS]
    name = _NOT_XML.sub("", campaign.name)
    home = site + path_to("campaign", slug)
    atom = Atom1Feed(name, home, "", language="en", author_name=name, feed_url=site + path_to("feed", slug))
    for item in sorted(items, key=lambda item: item["updateddate"], reverse=True)[:PAGE]:
        atom.add_item(**item)
    return HttpResponse(atom.writeString("utf-8"), content_type=atom.content_type)


def _item(link: str, at: datetime, identity: str, **texts: str) -> dict[str, Any]:
    digest = fingerprint(f"{at.isoformat()} {identity}")
    unique_id = f"{link.partition('#')[0]}#{digest[:32]}"
    cleaned = {name: _NOT_XML.sub("", text) for name, text in texts.items()}
    return {"link": link, "unique_id": unique_id, "pubdate": at, "updateddate": at, **cleaned}


def _of_entry(site: str, campaign: Campaign, entry: ChronicleLine) -> dict[str, Any]:
    if entry.battle:
        path = path_to("battle", campaign.slug, entry.battle)
    else:
        path = f"{path_to('chronicle', campaign.slug)}?round={entry.round}"
    warning = " (The organizer who decided this had a stake in it.)" if entry.interested else ""
    texts = {"title": _as_title(entry.text), "description": escape(entry.text + warning)}
    return _item(site + path, entry.at, _identity(entry.event), **texts)


def _as_title(text: str) -> str:
    return text if len(text) <= _LONGEST_TITLE else f"{text[: _LONGEST_TITLE - 1]}…"


def _identity(event: HistoryEvent) -> str:
    """What is stored, so that a rename does not make an old entry new to a feed reader."""
    if isinstance(event, StoredText):
        return event.text
    # A value that its type has gained since is left out, for the same reason.
    return json.dumps([event.key, event.model_dump(mode="json", exclude_unset=True)], sort_keys=True)


def _of_post(site: str, campaign: Campaign, post: FeedPost, html: str) -> dict[str, Any]:
    if post.battle:
        path = path_to("battle", campaign.slug, post.battle)
        untitled = f"{post.author}’s report of battle {post.battle}"
    else:
        path = path_to("news", campaign.slug)
        untitled = "News"
    link = f"{site}{path}#post-{post.number}"
    texts = {"title": post.title or untitled, "description": html, "author_name": post.author}
    return _item(link, post.at, str(post.number), **texts) | {"updateddate": post.updated_at}


def _of_biography(site: str, campaign: Campaign, life: FeedBiography, html: str) -> dict[str, Any]:
    """A warlord has one entry, whose id stays the same however often his biography is rewritten."""
    texts = {
        "title": f"The life of {life.name}",
        "description": html,
        "author_name": life.author,
    }
    item = _item(site + path_to("warlord", campaign.slug, life.number), campaign.founded_at, "biography", **texts)
    return item | {"pubdate": None, "updateddate": life.written_at}
