"""What part of a realm is shown, and how large its names and shields are."""

from collections.abc import Collection
from math import ceil, sqrt
from typing import NamedTuple

from campaigns.rules.realm.geography import Fief, Geography

# A name is this many units high, and must come to 14 px.
NAME_SIZE = 18
PIXELS_PER_UNIT = 14 / NAME_SIZE
# The units that fit across a card on a phone at that size.
PHONE_WIDTH = 370
FOCUS_MARGIN = 85
FIEF_REACH = 150
SMALL_PICTURE_ENLARGEMENT = 1.5
# In pixels. realm.css has a rule for each, which hides a whole map's names where there is less room.
ROOM_STEPS = (620, 736, 850, 920, 990, 1056, 1140, 1260, 1380)


class MapWindow(NamedTuple):
    left: int
    top: int
    width: int
    height: int
    # Of the map's units to those in which names and shields are drawn. It is 1 but for an uploaded picture.
    scale: float

    def shows(self, fief: Fief) -> bool:
        reach = FIEF_REACH * self.scale
        return -reach < fief.x - self.left < self.width + reach and -reach < fief.y - self.top < self.height + reach

    def place_of(self, fief: Fief) -> tuple[int, int]:
        return round(fief.x / self.scale), round(fief.y / self.scale)

    @property
    def legible_pixels(self) -> int:
        return round(self.width / self.scale * PIXELS_PER_UNIT)

    @property
    def room_class(self) -> str:
        """Tells the styles how wide the map must be drawn for its names to be read."""
        return next((f"needs-{step}" for step in ROOM_STEPS if step >= self.legible_pixels), "needs-zoom")

    @property
    def phone_enlargement(self) -> float:
        """How much larger a name must be written to be read when the window is fitted to a phone."""
        return max(1, round(self.width / self.scale / PHONE_WIDTH, 2))

    @property
    def name_size_on_phone(self) -> int:
        return ceil(NAME_SIZE * self.phone_enlargement)


def window_on(geography: Geography, focus: Collection[int], *, is_picture: bool, small: bool) -> MapWindow:
    scale = _picture_scale(geography) if is_picture else 1
    if is_picture and small and not focus:
        scale *= SMALL_PICTURE_ENLARGEMENT
    if not focus:
        return MapWindow(0, 0, geography.width, geography.height, scale)
    xs = [geography.fief(number).x for number in focus]
    ys = [geography.fief(number).y for number in focus]
    margins = 2 * FOCUS_MARGIN * scale
    across = max(max(xs) - min(xs) + margins, (max(ys) - min(ys) + margins) * 1.1, PHONE_WIDTH * scale)
    down = max(max(ys) - min(ys) + margins, across * 0.66)
    left, width = _span(xs, across, geography.width)
    top, height = _span(ys, down, geography.height)
    return MapWindow(left, top, width, height, scale)


def _span(places: list[int], wanted: float, whole: int) -> tuple[int, int]:
    length = min(round(wanted), whole)
    return min(max((min(places) + max(places) - length) // 2, 0), whole - length), length


def _picture_scale(geography: Geography) -> float:
    """Gives each fief about the room that it has in a generated realm."""
    room = geography.width * geography.height / max(len(geography.fiefs), 12)
    return max(round(sqrt(room) / 145, 3), 0.001)
