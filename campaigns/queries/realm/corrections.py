"""The land that a correction moves."""

from dataclasses import dataclass
from typing import NamedTuple, Self

from campaigns.models import Campaign, Realm
from campaigns.queries.realm.events import realm_of
from campaigns.queries.realm.exchanges import StandingExchange, standing_exchanges
from campaigns.queries.realm.lords import lords_of
from campaigns.queries.realm.small_maps import SmallMap
from campaigns.text.spoils import state


class MovedFief(NamedTuple):
    name: str
    before: str
    after: str


class LandMoved(NamedTuple):
    fiefs: list[MovedFief]
    # A sentence for each exchange that lapses.
    lapses: list[str]
    map: SmallMap


def lapsed_since(campaign: Campaign, stood: dict[int, StandingExchange]) -> list[StandingExchange]:
    """Those of the exchanges that `stood` which no longer do."""
    standing = standing_exchanges(campaign) if stood else {}
    return [exchange for moment, exchange in stood.items() if moment not in standing]


@dataclass(frozen=True)
class LandSnapshot:
    campaign: Campaign
    realm: Realm
    exchanges: dict[int, StandingExchange]

    @classmethod
    def of(cls, campaign: Campaign) -> Self | None:
        realm = realm_of(campaign)
        return cls(campaign, realm, standing_exchanges(campaign)) if realm else None

    def moved_since(self) -> LandMoved:
        realm = realm_of(self.campaign)
        assert realm
        geography = realm.geography
        lords = lords_of(self.campaign)
        names = {seat: lord.name for seat, lord in lords.items()}
        old = self.realm.land.holdings
        new = realm.land.holdings
        states = {
            fief.number: MovedFief(fief.name, state(old[fief.number], names), state(new[fief.number], names))
            for fief in geography.fiefs
        }
        moved = {number: fief for number, fief in states.items() if fief.before != fief.after}
        lapses = [
            f"{lapsed.player}’s choice of {geography.fief(lapsed.fief).name} "
            f"in place of {geography.fief(lapsed.returned).name} lapses."
            for lapsed in lapsed_since(self.campaign, self.exchanges)
        ]
        description = "The land after this correction. The fiefs that change are outlined."
        small_map = SmallMap(self.campaign, realm, lords, description, list(moved))
        return LandMoved(sorted(moved.values()), lapses, small_map)
