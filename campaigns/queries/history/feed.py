"""The texts that were last written or edited, for the Atom feed."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import F, OuterRef, Subquery, TextField, Value
from django.db.models.functions import Cast, Coalesce, Concat

from campaigns.models import Campaign, ChronicleEntry, Post, Warlord
from campaigns.models.prepared import prepared
from campaigns.queries.history.chronicle import PAGE
from campaigns.text.events.base import EntryKind


class FeedPost(NamedTuple):
    number: int
    title: str
    text: str
    at: datetime
    updated_at: datetime
    author: str
    # The number of its battle. News has none.
    battle: int | None


class FeedBiography(NamedTuple):
    # The warlord's number and name.
    number: int
    name: str
    text: str
    written_at: datetime
    author: str


def latest_posts(campaign: Campaign) -> list[FeedPost]:
    return list(map(FeedPost._make, _post_rows(campaign.pk)))


@prepared
def _post_rows(campaign: int) -> Iterable[tuple[Any, ...]]:
    posts = Post.objects.filter(campaign=campaign).annotate(updated_at=Coalesce("edited_at", "at"))
    rows = posts.values_list("number", "title", "text", "at", "updated_at", "author__name", "battle__number")
    return rows.order_by("-updated_at", "-number")[:PAGE]


def latest_biographies(campaign: Campaign) -> list[FeedBiography]:
    return list(map(FeedBiography._make, _biography_rows(campaign.pk)))


@prepared
def _biography_rows(campaign: int) -> Iterable[tuple[Any, ...]]:
    """One that has no date of its own takes that of the first entry that announced a biography in its line."""
    his_seat = Concat(Value(","), Cast(OuterRef("seat__number"), TextField()), Value(","), output_field=TextField())
    announced = ChronicleEntry.objects.filter(campaign=campaign, kind=EntryKind.NEWS.value, battle=None, seats=his_seat)
    first_announced = Subquery(announced.order_by("pk").values("at")[:1])
    written = Coalesce("biography_at", first_announced, F("campaign__founded_at"))
    warlords = Warlord.objects.filter(campaign=campaign).exclude(biography="").annotate(written_at=written)
    rows = warlords.values_list("number", "name", "biography", "written_at", "seat__name")
    return rows.order_by("-written_at", "-number")[:PAGE]
