"""Who holds the season's titles."""

from collections.abc import Sequence
from typing import Generic, NamedTuple, Protocol, TypeVar

from campaigns.models import Campaign
from campaigns.queries.standings.rows import rank_name
from campaigns.rules.places_and_titles import Record, Title, titles

AnyWarlord = TypeVar("AnyWarlord", covariant=True)


class HeldTitle(NamedTuple, Generic[AnyWarlord]):
    title: Title
    holders: Sequence[AnyWarlord]


class _TitleCandidate(Protocol[AnyWarlord]):
    """A `StandingsRow` or a `Standing`."""

    @property
    def record(self) -> Record: ...
    @property
    def warlord(self) -> AnyWarlord: ...
    @property
    def is_contender(self) -> bool: ...


def season_titles(campaign: Campaign, table: Sequence[_TitleCandidate[AnyWarlord]]) -> list[HeldTitle[AnyWarlord]]:
    rules = campaign.rules
    warlords = {row.record.seat: row.warlord for row in table}
    records = [row.record for row in table if row.is_contender]
    won = titles(records, None if rules.event else lambda rank: rank_name(rules, rank))
    return [HeldTitle(title, [warlords[seat] for seat in title.seats]) for title in won]
