"""The photos of the one-file chronicle, each in its place. Their bytes are read one photo at a time."""

from base64 import b64encode
from collections.abc import Collection, Iterable

from campaigns.models import Campaign
from campaigns.queries.bulk import grouped
from campaigns.queries.photos import ShownPhoto, all_photos
from campaigns.queries.pictures import copy_of


def data_url(campaign: Campaign, key: str) -> str:
    """The large copy of a picture, as an address that holds it. Empty if there is none."""
    copy = copy_of(campaign, key, "large")
    return f"data:image/webp;base64,{b64encode(copy).decode()}" if copy else ""


class ArchivedPhotos:
    """`warlords` are the numbers of those who have a place in the file. A photo with no place is among the `others`."""

    def __init__(self, campaign: Campaign, warlords: Collection[int]) -> None:
        photos = all_photos(campaign)
        self.banner = next((photo for photo in photos if photo.is_banner), None)
        rest = [photo for photo in photos if not photo.is_banner]
        self._by_battle = grouped(rest, "battle_number")
        self._by_warlord = grouped(rest, "warlord_number")
        self.others = [photo for photo in rest if not photo.battle_number and photo.warlord_number not in warlords]

    def of_battle(self, number: int) -> list[ShownPhoto]:
        return self._by_battle.get(number, [])

    def of_warlords(self, numbers: Iterable[int]) -> list[ShownPhoto]:
        return [photo for number in numbers for photo in self._by_warlord.get(number, [])]
