"""Who holds the season's titles."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from campaigns.queries.standings.rows import StandingsRow
from campaigns.queries.warlords.families import ListedWarlord
from campaigns.rules.places_and_titles import Title, titles
from campaigns.rules.rulebooks.ruleset import Ruleset
from campaigns.rules.words import listed


class HeldTitle(NamedTuple):
    title: Title
    holders: Sequence[ListedWarlord]


def season_titles(rules: Ruleset, table: Sequence[StandingsRow]) -> list[HeldTitle]:
    warlords = {row.record.seat: row.warlord for row in table}
    records = [row.record for row in table if row.is_contender]
    won = titles(records, None if rules.event else rules.rank_name)
    return [_held(title, [warlords[seat] for seat in title.seats]) for title in won]


def _held(title: Title, holders: Sequence[ListedWarlord]) -> HeldTitle:
    """A reason that is a rank is given as its holders bear it: `Duke and Duchess`."""
    reasons = dict.fromkeys(holder.pronouns.title(title.reason) for holder in holders)
    return HeldTitle(replace(title, reason=listed(list(reasons))), holders)
