"""The texts that were last written or edited, for the Atom feed."""

from datetime import datetime

from django.db.models import F, OuterRef, Subquery, TextField, Value
from django.db.models.functions import Cast, Coalesce, Concat

from campaigns.models import Campaign, Post, Warlord
from campaigns.queries.history.chronicle import PAGE
from campaigns.text.events.base import EntryKind


def latest_posts(campaign: Campaign) -> list[Post]:
    posts = campaign.posts.select_related("author", "battle")
    return list(posts.order_by(Coalesce("edited_at", "at").desc(), "-number")[:PAGE])


def latest_biographies(campaign: Campaign) -> list[tuple[Warlord, datetime]]:
    """One that has no date of its own takes that of the first entry that announced a biography in its line."""
    his_seat = Concat(Value(","), Cast(OuterRef("seat__number"), TextField()), Value(","), output_field=TextField())
    announced = campaign.chronicle.filter(kind=EntryKind.NEWS, battle=None, seats=his_seat).order_by("pk")
    written = Coalesce("biography_at", Subquery(announced.values("at")[:1]), F("campaign__founded_at"))
    warlords = campaign.warlords.exclude(biography="").select_related("seat").annotate(written_at=written)
    return [(warlord, warlord.written_at) for warlord in warlords.order_by("-written_at", "-number")[:PAGE]]
