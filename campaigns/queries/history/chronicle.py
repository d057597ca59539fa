"""Reading the chronicle and the news."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from django.db.models import QuerySet

from campaigns.models import Battle, Campaign, ChronicleEntry, Post
from campaigns.models.names import names_in
from campaigns.models.prepared import prepared
from campaigns.queries.history.search import ChronicleSearch
from campaigns.queries.warlords.families import Families
from campaigns.text.events.base import EntryKind, HistoryEvent, load
from campaigns.text.events.battles import Unfought
from campaigns.text.events.references import Names
from campaigns.text.events.results import BattleFought
from campaigns.text.events.transfer import SecretsLeftBehind
from campaigns.text.search import SearchTerms

PAGE = 50
MOST_HEADLINES = 8
HIGHLIGHTS = "highlights"
EVERYTHING = "all"


class ChronicleLine(NamedTuple):
    """An entry, put into words."""

    event: HistoryEvent
    text: str
    kind: str
    round: int
    interested: bool
    at: datetime
    battle: int | None
    pk: int


def line_rows(entries: QuerySet[ChronicleEntry]) -> QuerySet[ChronicleEntry, tuple[Any, ...]]:
    return entries.values_list("event", "kind", "round", "interested", "at", "battle__number", "pk")


def lines_of(rows: Iterable[tuple[Any, ...]], names: Names) -> Iterator[ChronicleLine]:
    """`rows` come from `line_rows`."""
    for stored, kind, round_number, interested, at, battle, pk in rows:
        event = load(stored, names)
        yield ChronicleLine(event, event.sentence(), kind, round_number, interested, at, battle, pk)


def notable_entries(campaign: int) -> QuerySet[ChronicleEntry]:
    """Newest first, without the routine of sealing."""
    return ChronicleEntry.objects.filter(campaign=campaign).exclude(kind=EntryKind.ORDERS.value).order_by("-pk")


def page_of_headlines(campaign: Campaign) -> list[ChronicleLine]:
    return list(lines_of(_newest_headlines(campaign.pk), names_in(campaign.pk)))


@prepared
def _newest_headlines(campaign: int) -> Iterable[tuple[Any, ...]]:
    return line_rows(notable_entries(campaign))[:PAGE]


@prepared
def latest_news(campaign: int) -> Iterable[Post]:
    return news(campaign)[:2]


def news(campaign: int) -> QuerySet[Post]:
    return Post.objects.filter(campaign=campaign, battle=None).select_related("author").order_by("-number")


def _as_highlight(line: ChronicleLine) -> ChronicleLine:
    """A result is told without who confirmed it, unless that was an organizer with a stake in it.

    A correction is told in full, or it would read as a second battle.
    """
    if isinstance(line.event, BattleFought) and line.kind == EntryKind.RESULT and not line.interested:
        return line._replace(text=str(line.event.result))
    return line


class WarlordOption(NamedTuple):
    number: int
    name: str


@dataclass(frozen=True)
class ChroniclePage:
    """One page of the entries that match. A `warlord`, given by number, stands for his whole line."""

    campaign: Campaign
    q: str = ""
    warlord: int | None = None
    round: int | None = None
    kind: str = ""
    show: str = ""
    page: int = 1

    @property
    def shows_highlights(self) -> bool:
        """They are what it opens on. A search, or an address with only a page in it, goes through everything."""
        return self.show == HIGHLIGHTS or not (self.show or self.is_filtered or self.page > 1)

    @property
    def is_filtered(self) -> bool:
        return bool(self.q or self.kind or self.warlord or self.round is not None)

    @cached_property
    def _families(self) -> Families:
        return Families(self.campaign)

    def _filtered(self, terms: SearchTerms) -> QuerySet[ChronicleEntry]:
        entries = ChronicleEntry.objects.filter(campaign=self.campaign.pk)
        if self.shows_highlights:
            entries = entries.highlights()
        if self.warlord:
            seat = self._families.names.seat_of_warlord.get(self.warlord)
            entries = entries.about(seat) if seat else entries.none()
        if self.round is not None:
            entries = entries.filter(round=self.round)
        if self.kind:
            entries = entries.filter(kind=self.kind)
        for number in terms.battles:
            entries = entries.filter(battle__number=number)
        return entries.order_by("-pk")

    def _rows(self) -> list[tuple[Any, ...]]:
        if self.shows_highlights and not self.is_filtered and self.page == 1:
            return _newest_highlights(self.campaign.pk)
        terms = SearchTerms.parse(self.q)
        entries = self._filtered(terms)
        start = (self.page - 1) * PAGE
        stop = start + PAGE + 1
        if not terms.words:
            return list(line_rows(entries)[start:stop])
        matching = ChronicleSearch(self.campaign.pk, self._families.names, terms).matching_keys(entries)
        return list(line_rows(entries.filter(pk__in=list(islice(matching, start, stop)))))

    @cached_property
    def _found(self) -> list[ChronicleLine]:
        """This page's entries, and the first of the next."""
        lines = lines_of(self._rows(), self._families.names)
        return list(map(_as_highlight, lines) if self.shows_highlights else lines)

    @property
    def entries(self) -> list[ChronicleLine]:
        return self._found[:PAGE]

    @property
    def has_older(self) -> bool:
        return len(self._found) > PAGE

    @property
    def view(self) -> str | None:
        """The value of `show` that the links to its other pages need."""
        if self.shows_highlights:
            return HIGHLIGHTS
        return None if self.is_filtered else EVERYTHING

    @property
    def warlords(self) -> list[WarlordOption]:
        warlords = self._families.warlords.values()
        options = (WarlordOption(warlord.number, warlord.name) for warlord in warlords if not warlord.is_house)
        return sorted(options, key=lambda option: option.name.casefold())

    @property
    def rounds(self) -> range:
        return range(1, self.campaign.round_number + 1)


@prepared
def _newest_highlights(campaign: int) -> Iterable[tuple[Any, ...]]:
    """What the chronicle opens on: a page, and the first entry of the next."""
    return line_rows(ChronicleEntry.objects.filter(campaign=campaign).highlights().order_by("-pk"))[: PAGE + 1]


def last_word(battle: Battle) -> str:
    """How the chronicle tells of a battle's being called off or forfeited."""
    stored = battle.chronicle.of_type(Unfought).order_by("pk").values_list("event", flat=True).last()
    if not stored:
        return f"{battle.get_status_display()}."
    return load(stored, names_in(battle.campaign_id)).sentence()


def left_behind(battle: Battle) -> str:
    """The mark that an import put on it, if it has one."""
    mark = SecretsLeftBehind()
    return mark.sentence() if battle.has_mark(mark) else ""
