"""The realm as it stands, or after a round. Its data is lazy, so a cached fragment costs no query."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from functools import cached_property, partial
from typing import NamedTuple

from django.utils.safestring import SafeString

from campaigns.models import Campaign, Realm
from campaigns.paths import path_to
from campaigns.pictures.realm import Lord, realm_svg, symbol_key, tint_svg
from campaigns.queries.pictures import picture_url
from campaigns.queries.realm import changes
from campaigns.queries.realm.events import realm_of
from campaigns.queries.realm.holders import FactionColours, Holder, holders_after
from campaigns.queries.realm.own_map import picture_of
from campaigns.queries.warlords.families import Families
from campaigns.rules.realm.geography import Geography
from campaigns.rules.realm.holdings import UNHELD, Change, Holding, Holdings, fiefs_that_count
from campaigns.rules.words import counted, listed

_LEADERS_NAMED = 3


class ListedFief(NamedTuple):
    number: int
    name: str
    is_castle: bool
    is_burned: bool


class Lands(NamedTuple):
    holder: Holder
    fiefs: list[ListedFief]
    # Those that are not burned.
    score: int
    tint: SafeString


class FactionLands(NamedTuple):
    banner: FactionColours
    score: int
    members: str
    tint: SafeString


class RealmMap:
    """Ask for nothing else unless it has a `realm`. With no `round_number`, it is the realm as it stands."""

    def __init__(
        self,
        campaign: Campaign,
        round_number: int | None = None,
        families: Families | None = None,
        realm: Realm | None = None,
    ) -> None:
        """Give the `families` and the `realm` if the page has them already."""
        self.campaign = campaign
        self.families = families or Families(campaign)
        self._fetched = realm
        self.outlines_changes = bool(round_number)
        self.round = campaign.round_number if round_number is None else round_number
        self.is_past = self.round < campaign.round_number

    @cached_property
    def realm(self) -> Realm | None:
        return self._fetched or realm_of(self.campaign)

    @property
    def geography(self) -> Geography:
        assert self.realm
        return self.realm.geography

    @cached_property
    def holders(self) -> dict[int, Holder]:
        return holders_after(self.families, self.round)

    @cached_property
    def lords(self) -> Mapping[int, Lord]:
        return {seat: holder.lord for seat, holder in self.holders.items()}

    @cached_property
    def holdings(self) -> Holdings:
        assert self.realm
        if not self.is_past:
            return self.realm.land.holdings
        then = {change.fief: Holding(change.holder, change.is_castle, change.is_burned) for change in self._history}
        return {fief.number: UNHELD for fief in self.geography.fiefs} | then

    @cached_property
    def _history(self) -> list[Change]:
        return changes.changes_until(self.campaign, self.round)

    @cached_property
    def _changes(self) -> list[Change]:
        if self.is_past:
            return [change for change in self._history if change.round == self.round]
        return changes.changes_in_round(self.campaign, self.round)

    @cached_property
    def news(self) -> list[changes.ToldChange]:
        """What changed in the round."""
        return changes.told(self._changes, self.geography, self.families) if self.round else []

    @cached_property
    def _fiefs_by_seat(self) -> dict[int | None, list[ListedFief]]:
        by_seat = defaultdict(list)
        holdings = self.holdings
        for fief in sorted(self.geography.fiefs, key=lambda fief: (not holdings[fief.number].is_castle, fief.name)):
            holding = holdings[fief.number]
            by_seat[holding.holder].append(ListedFief(fief.number, fief.name, holding.is_castle, holding.is_burned))
        return by_seat

    def fiefs_of(self, seat: int | None) -> list[ListedFief]:
        """The castle first, and then by name."""
        return self._fiefs_by_seat.get(seat, [])

    @cached_property
    def scores(self) -> Counter[int]:
        return fiefs_that_count(self.holdings)

    @cached_property
    def table(self) -> list[Lands]:
        """The largest first."""
        rows = (
            Lands(holder, fiefs, self.scores[seat], tint_svg(seat, self.lords))
            for seat, holder in self.holders.items()
            if (fiefs := self.fiefs_of(seat))
        )
        return sorted(rows, key=lambda lands: (-lands.score, lands.holder.name))

    @property
    def unheld(self) -> list[ListedFief]:
        return self.fiefs_of(None)

    @cached_property
    def factions(self) -> list[FactionLands]:
        members = defaultdict(list)
        for lands in self.table:
            if lands.holder.banner:
                members[lands.holder.banner].append(lands)
        rows = (
            FactionLands(banner, sum(each.score for each in own), listed(each.holder.name for each in own), own[0].tint)
            for banner, own in members.items()
        )
        return sorted(rows, key=lambda row: (-row.score, row.banner.name))

    @property
    def when(self) -> str:
        if not self.round:
            return "At the start"
        if self.is_past:
            return f"After round {self.round}"
        return f"Now, in round {self.round}" if self.campaign.is_running else "At the end"

    @cached_property
    def summary(self) -> str:
        """`60 fiefs, 12 unheld. Odo holds the most: 7.`"""
        size = f"{counted(len(self.holdings), 'fief')}, {len(self.unheld) or 'none'} unheld."
        most = max((self.scores[seat] for seat in self.lords), default=0)
        leaders = sorted(lord.name for seat, lord in self.lords.items() if self.scores[seat] == most)
        if most < 2:
            return size
        who = listed(leaders) if len(leaders) <= _LEADERS_NAMED else f"{len(leaders)} warlords"
        return f"{size} {who} {'holds' if len(leaders) == 1 else 'hold'} the most: {most}."

    @property
    def symbols(self) -> list[tuple[SafeString, str]]:
        return symbol_key()

    @property
    def svg(self) -> SafeString:
        """For the map's own page."""
        marked = {change.fief for change in self._changes} if self.outlines_changes else set()
        return self.drawn(marked=marked, linked=True)

    @property
    def small_svg(self) -> SafeString:
        return self.drawn(small=True)

    @property
    def card_svg(self) -> SafeString:
        return self.drawn(small=True, rough=True)

    @cached_property
    def picture_key(self) -> str | None:
        return picture_of(self.realm).key if self.realm and self.realm.picture_id else None

    def drawn(
        self,
        *,
        marked: Collection[int] = (),
        focus: Collection[int] = (),
        linked: bool = False,
        small: bool = False,
        rough: bool = False,
        picture: str = "",
    ) -> SafeString:
        """`picture` is another address for an uploaded picture."""
        if self.picture_key and not picture:
            picture = picture_url(self.campaign, self.picture_key, "small" if small and not focus else "large")
        return realm_svg(
            self.geography,
            self.holdings,
            self.lords,
            description=f"A map of the realm. {self.when}: {self.summary}",
            picture_url=picture,
            link=partial(path_to, "fief", self.campaign.slug) if linked else None,
            marked=marked,
            focus=focus,
            small=small,
            rough=rough,
        )
