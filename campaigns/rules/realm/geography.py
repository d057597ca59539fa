"""The shape of a realm. It is stored when the realm is drawn, so that no later release moves a border."""

from bisect import bisect_right
from typing import Annotated, Self

from pydantic import Field, StringConstraints

from campaigns.rules.rulebooks.field_types import ONE_LINE, Frozen, Key

FIEFS_PER_PLAYER = 5
FEWEST_GENERATED_FIEFS = 20
MOST_PLAYERS = 60
MOST_FIEFS = MOST_PLAYERS * FIEFS_PER_PLAYER
LONGEST_FIEF_NAME = 30

Coordinate = Annotated[int, Field(ge=0, le=10_000)]
FiefNumber = Annotated[int, Field(ge=1, le=MOST_FIEFS)]
FiefName = Annotated[str, StringConstraints(min_length=1, max_length=LONGEST_FIEF_NAME, pattern=ONE_LINE)]
# The data of an SVG path. It has no character that could end an attribute.
PathData = Annotated[str, StringConstraints(max_length=200_000, pattern=r"^[0-9MmLlHhVvCcSsQqTtZz ,.-]*$")]


class Fief(Frozen):
    number: FiefNumber
    name: FiefName
    # Its centre, from which distances are measured.
    x: Coordinate
    y: Coordinate
    # A fief placed on an uploaded picture has none.
    outline: PathData = ""
    # The first moment whose event can touch it. It is 0 unless the fief was added to a realm already in use.
    since_moment: Annotated[int, Field(ge=0, le=1_000_000_000)] = 0
    # The fiefs that it shares a border with. They matter only to the picture.
    neighbours: Annotated[list[FiefNumber], Field(max_length=30)] = []


class Geography(Frozen):
    width: Coordinate
    height: Coordinate
    # In the order of their numbers, from 1.
    fiefs: Annotated[list[Fief], Field(max_length=MOST_FIEFS)]
    # The coast, rivers and so on, by layer. In a layer of symbols, such as trees, each point of the path bears one.
    terrain: Annotated[dict[Key, PathData], Field(max_length=20)] = {}

    def fief(self, number: int) -> Fief:
        return self.fiefs[number - 1]

    def as_at(self, moment: int) -> Self:
        """Without the fiefs that were added later, which are always the last."""
        if not self.fiefs or self.fiefs[-1].since_moment <= moment:
            return self
        count = bisect_right(self.fiefs, moment, key=lambda fief: fief.since_moment)
        return self.model_copy(update={"fiefs": self.fiefs[:count]})


def ornament_size(width: int) -> float:
    """How much larger the compass, ships and waves are on a map this wide."""
    return max(1, round(width / 1400, 1))
