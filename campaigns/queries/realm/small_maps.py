"""A map of a few fiefs and their surroundings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.utils.safestring import SafeString

from campaigns.models import Campaign, Picture, Realm
from campaigns.pictures.realm import Lord, realm_svg
from campaigns.queries.pictures import picture_url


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
        """Of an uploaded map. Its key is read alone, since the picture's row holds the image too."""
        if not self.realm.picture_id:
            return ""
        key = Picture.objects.values_list("key", flat=True).get(pk=self.realm.picture_id)
        return picture_url(self.campaign, key)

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
