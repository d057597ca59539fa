"""Where each fief has its centre: a castle may stand just above it, and its name is written just below."""

from typing import NamedTuple

import shapely
from shapely import Polygon, STRtree, affinity

from campaigns.rules.realm.generating.shapes import spots_of

# A castle with its name is wider than it is tall, and has more above the centre than below.
FLATNESS = 1.35
DROP = 5
# Two centres are crowded if they are nearer than this both across and down.
ROOM_ACROSS = 88
ROOM_DOWN = 60
MOST_NUDGES = 25


class _Nudge(NamedTuple):
    centre: int
    across: int = 0
    down: int = 0


def centres_of(plots: list[Polygon]) -> list[tuple[int, int]]:
    centres = [_roomiest(plot) for plot in plots]
    for _ in range(MOST_NUDGES):
        for index, across, down in _nudges(centres):
            x = centres[index][0] + across
            y = centres[index][1] + down
            if plots[index].contains(shapely.box(x - 12, y - 12, x + 12, y + 12)):
                centres[index] = x, y
    return centres


def _roomiest(plot: Polygon) -> tuple[int, int]:
    """Its middle, unless there is much more room elsewhere."""
    squeezed = affinity.scale(plot, 1 / FLATNESS, 1, origin=(0, 0))
    radius = shapely.maximum_inscribed_circle(squeezed, 1)
    middle = squeezed.centroid
    is_roomy = squeezed.contains(middle) and squeezed.exterior.distance(middle) > 0.8 * radius.length
    x, y = spots_of(middle if is_roomy else radius)[0]
    return round(x * FLATNESS), round(y) + DROP


def _nudges(centres: list[tuple[int, int]]) -> list[_Nudge]:
    """For each centre that another crowds, its index and a step by the shorter way out."""
    xs, ys = zip(*centres, strict=True)
    rooms = shapely.box(xs, ys, [x + ROOM_ACROSS for x in xs], [y + ROOM_DOWN for y in ys])
    nudges = []
    for index, other in sorted(STRtree(rooms).query(rooms).T.tolist()):
        if index != other:
            across = xs[index] - xs[other]
            down = ys[index] - ys[other]
            if ROOM_ACROSS - abs(across) < ROOM_DOWN - abs(down):
                nudges.append(_Nudge(index, across=1 if across > 0 else -1))
            else:
                nudges.append(_Nudge(index, down=1 if down > 0 else -1))
    return nudges
