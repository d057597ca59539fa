"""One fief: who holds it, and its history."""

from functools import cached_property

from django.utils.safestring import SafeString

from campaigns.models import Campaign
from campaigns.queries import obstacles
from campaigns.queries.realm import changes
from campaigns.queries.realm.holders import Holder
from campaigns.queries.realm.map import RealmMap
from campaigns.rules.orders.seal import fingerprint
from campaigns.rules.realm.geography import Fief
from campaigns.rules.realm.holdings import Holding, Reason
from campaigns.rules.refusal import Problem
from campaigns.text.events.realm import FiefGranted


def fief_version(fief: Fief, holding: Holding) -> str:
    return fingerprint(f"{fief.name} {fief.x} {fief.y} {holding.holder} {holding.is_burned}")


def to_grant(campaign: Campaign, holding: Holding) -> Problem | None:
    if holding.is_castle:
        return Problem("castle", "A castle cannot be granted away. First move that player’s castle to another fief.")
    return obstacles.to_play(campaign)


class FiefPage:
    def __init__(self, realm_map: RealmMap, number: int) -> None:
        self.map = realm_map
        self.campaign = realm_map.campaign
        self.number = number
        self.name = realm_map.geography.fief(number).name
        self.holding = realm_map.holdings[number]

    @property
    def holder(self) -> Holder | None:
        return self.map.holders.get(self.holding.holder or 0)

    @property
    def version(self) -> str:
        return fief_version(self.map.geography.fief(self.number), self.holding)

    @property
    def grant_obstacle(self) -> Problem | None:
        return to_grant(self.campaign, self.holding)

    @property
    def svg(self) -> SafeString:
        return self.map.drawn(marked=[self.number], focus=[self.number], linked=True)

    @cached_property
    def history(self) -> list[changes.ToldChange]:
        """Newest first."""
        own = [row.change for row in self.campaign.land_changes.filter(fief=self.number).order_by("-pk")]
        reasons = self._reasons() if any(change.reason == Reason.GRANT for change in own) else {}
        return changes.told(own, self.map.geography, self.map.families, reasons)

    def _reasons(self) -> dict[int, str]:
        grants = self.campaign.chronicle.filter(event__type=FiefGranted.key).values_list("event", flat=True)
        return {event["moment"]: event["reason"] for event in grants}
