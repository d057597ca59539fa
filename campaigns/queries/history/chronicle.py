"""Reading the chronicle and the news."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import F, Q, QuerySet

from campaigns.models import Battle, Campaign, ChronicleEntry, Post, Warlord
from campaigns.models.prepared import prepared

PAGE = 50
# The mark that an import puts on each battle that is not yet revealed.
LEFT_BEHIND = (
    "The campaign was imported before this battle was revealed, and any levies and sealed orders were left behind. "
    "A receipt or a seed’s fingerprint kept from before the import no longer matches."
)
Kind = ChronicleEntry.Kind


class ChronicleLine(NamedTuple):
    kind: str
    text: str
    round: int
    interested: bool
    at: datetime
    battle: int | None


def _newest(entries: QuerySet[ChronicleEntry], start: int, count: int) -> Iterable[tuple[Any, ...]]:
    return entries.order_by("-pk").values_list(*ChronicleLine._fields[:-1], "battle__number")[start : start + count]


def _notable(campaign: int) -> QuerySet[ChronicleEntry]:
    """Without the routine of sealing."""
    return ChronicleEntry.objects.filter(campaign=campaign).exclude(kind=Kind.ORDERS)


@prepared
def _headline_rows(campaign: int) -> Iterable[tuple[Any, ...]]:
    return _newest(_notable(campaign), 0, 8)


def headlines(campaign: Campaign) -> list[ChronicleLine]:
    return list(map(ChronicleLine._make, _headline_rows(campaign.pk)))


def page_of_headlines(campaign: Campaign) -> list[ChronicleLine]:
    return list(map(ChronicleLine._make, _newest(_notable(campaign.pk), 0, PAGE)))


@prepared
def latest_news(campaign: int) -> Iterable[Post]:
    return news(campaign)[:2]


def news(campaign: int) -> QuerySet[Post]:
    return Post.objects.filter(campaign=campaign, battle=None).select_related("author").order_by("-number")


@dataclass(frozen=True)
class ChroniclePage:
    """One page of the entries that match. A `warlord`, given by number, stands for his whole line."""

    campaign: Campaign
    q: str = ""
    warlord: int | None = None
    round: int | None = None
    kind: str = ""
    page: int = 1

    @property
    def is_filtered(self) -> bool:
        return bool(self.q or self.kind or self.warlord or self.round is not None)

    @cached_property
    def _found(self) -> list[ChronicleLine]:
        entries = ChronicleEntry.objects.filter(campaign=self.campaign.pk)
        for word in self.q.split():
            # SQLite's LIKE ignores case only in ASCII.
            entries = entries.filter(Q(text__icontains=word) if word.isascii() else Q(text__iregex=re.escape(word)))
        if self.warlord:
            line = Warlord.objects.filter(campaign=self.campaign.pk, number=self.warlord).values("seat")
            entries = entries.filter(Q(seat__in=line) | Q(other__in=line))
        if self.round is not None:
            entries = entries.filter(round=self.round)
        if self.kind:
            entries = entries.filter(kind=self.kind)
        return list(map(ChronicleLine._make, _newest(entries, (self.page - 1) * PAGE, PAGE + 1)))

    @property
    def entries(self) -> list[ChronicleLine]:
        return self._found[:PAGE]

    @property
    def has_older(self) -> bool:
        return len(self._found) > PAGE

    @property
    def warlords(self) -> list[tuple[int, str]]:
        rows = Warlord.objects.filter(campaign=self.campaign.pk, seat__is_house=False).values_list("number", "name")
        return sorted(rows, key=lambda row: row[1].casefold())

    @property
    def rounds(self) -> range:
        return range(1, self.campaign.round_number + 1)


def last_word(battle: Battle) -> str:
    """How the chronicle tells of a battle's being called off or forfeited."""
    told = battle.chronicle.filter(at=F("battle__settled_at")).order_by("pk")
    return told.values_list("text", flat=True).last() or f"{battle.get_status_display()}."


def left_behind(battle: Battle) -> str:
    """The mark that an import put on it, if it has one."""
    return LEFT_BEHIND if LEFT_BEHIND in battle.marks else ""
