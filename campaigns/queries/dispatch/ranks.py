"""The ranks that were bought, and those that warlords bore after an earlier round."""

from operator import attrgetter
from typing import NamedTuple

from campaigns.models.ledger import not_reversed
from campaigns.queries.standings import Standings
from campaigns.queries.warlords.families import ListedWarlord


class RankBought(NamedTuple):
    warlord: ListedWarlord
    # As this warlord bears it.
    rank: str


class RoundRanks:
    def __init__(self, standings: Standings, round_number: int) -> None:
        self._rules = standings.rules
        # Both are by the warlord's primary key. One who rose twice in the round is there with the higher rank.
        self._bought: dict[int, RankBought] = {}
        self._before_later_rise: dict[int, int] = {}
        families = standings.families
        purchases = not_reversed(entry for entry in standings.ledger if entry.item == "rank")
        for entry in sorted(purchases, key=attrgetter("moment", "pk")):
            head = families.heads.get(entry.seat)
            buyer = families.head_at(head.seat_number, entry.moment) if head else None
            if buyer and entry.round == round_number:
                self._bought[buyer.pk] = RankBought(buyer, self._title(buyer, entry.level))
            elif buyer and entry.round > round_number:
                self._before_later_rise.setdefault(buyer.pk, entry.level - 1)

    @property
    def bought(self) -> list[RankBought]:
        return list(self._bought.values())

    def borne_by(self, warlord: ListedWarlord) -> str:
        """At the end of the round."""
        return self._title(warlord, self._before_later_rise.get(warlord.pk, warlord.rank))

    def _title(self, warlord: ListedWarlord, rank: int) -> str:
        return warlord.pronouns.title(self._rules.rank_name(rank))
