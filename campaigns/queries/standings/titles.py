"""Who holds the season's titles."""

from collections.abc import Sequence
from typing import NamedTuple

from campaigns.queries.standings.fetching import ListedWarlord
from campaigns.queries.standings.rows import StandingsRow, rank_name
from campaigns.rules.places_and_titles import Title, titles
from campaigns.rules.rulebooks.ruleset import Ruleset


class HeldTitle(NamedTuple):
    title: Title
    holders: Sequence[ListedWarlord]


def season_titles(rules: Ruleset, table: Sequence[StandingsRow]) -> list[HeldTitle]:
    warlords = {row.record.seat: row.warlord for row in table}
    records = [row.record for row in table if row.is_contender]
    won = titles(records, None if rules.event else lambda rank: rank_name(rules, rank))
    return [HeldTitle(title, [warlords[seat] for seat in title.seats]) for title in won]
