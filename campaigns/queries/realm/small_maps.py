"""A map of a few fiefs and their surroundings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.utils.safestring import SafeString

from campaigns.models import Campaign, Realm
from campaigns.pictures.realm import Lord, realm_svg
from campaigns.queries.pictures import picture_url
from campaigns.queries.realm.own_map import picture_of


@dataclass(frozen=True)
class SmallMap:
    """It is drawn only if it is shown, and from `realm` as that was loaded."""

    campaign: Campaign
    realm: Realm
    lords: Mapping[int, Lord]
    description: str
    marked: Sequence[int]
    also_shown: Sequence[int] = ()

    @property
    def _picture_url(self) -> str:
        return picture_url(self.campaign, picture_of(self.realm).key) if self.realm.picture_id else ""

    @property
    def svg(self) -> SafeString:
        return realm_svg(
            self.realm.geography,
            self.realm.land.holdings,
            self.lords,
            description=self.description,
            picture_url=self._picture_url,
            marked=self.marked,
            focus=[*self.marked, *self.also_shown],
            small=True,
        )
