"""The factions' table."""

from collections.abc import Sequence
from typing import NamedTuple

from campaigns.models import Faction
from campaigns.queries.standings.rows import StandingsRow
from campaigns.rules.factions import faction_scores
from campaigns.rules.words import listed


class FactionTableRow(NamedTuple):
    place: int
    faction: Faction
    # In order of place.
    members: list[StandingsRow]
    # Their mean.
    honor: str

    @property
    def player_names(self) -> str:
        return listed(member.warlord.player for member in self.members)

    @property
    def fiefs(self) -> int:
        return sum(member.record.fiefs for member in self.members)


def faction_table(factions: Sequence[Faction], table: Sequence[StandingsRow]) -> list[FactionTableRow]:
    """Best first. A removed player counts for no faction."""
    members = {
        faction: [row for row in table if row.warlord.faction == faction.pk and row.is_contender]
        for faction in factions
    }
    scores = faction_scores({faction: [row.record for row in rows] for faction, rows in members.items()})
    rows = (FactionTableRow(score.place, faction, members[faction], score.honor) for faction, score in scores.items())
    return sorted(rows, key=lambda row: row.place)


def leading_factions(table: Sequence[FactionTableRow]) -> list[FactionTableRow]:
    """Those that hold the title. As with any title, ties share it unless all tie."""
    first = [row for row in table if row.place == 1]
    return first if len(first) < len(table) else []
