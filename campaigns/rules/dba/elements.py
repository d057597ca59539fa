"""Bases on a table, seen from above. Lengths are millimeters; x runs right and y runs down the page."""

from dataclasses import dataclass, replace
from math import cos, radians, sin
from typing import NamedTuple

FRONTAGE = 40
DEPTHS = (15, 20, 30, 40)
# The tolerance of a comparison: too small to measure on a table, but larger than any floating-point error.
HAIR = 1e-6

# A point is a complex number, x + yj, so that turning it is a multiplication.
Point = complex


class Corners(NamedTuple):
    """In clockwise order."""

    front_left: Point
    front_right: Point
    rear_right: Point
    rear_left: Point


def _turn(degrees: float) -> complex:
    return complex(cos(radians(degrees)), sin(radians(degrees)))


@dataclass(frozen=True)
class Element:
    """A base, placed by the middle of its front edge. It faces up the page at 0°, and turns clockwise."""

    x: float
    y: float
    facing: float = 0
    depth: float = DEPTHS[0]

    @property
    def front(self) -> Point:
        return complex(self.x, self.y)

    def point(self, right: float, back: float) -> Point:
        """A point measured from the middle of the front edge, as the troops themselves see it."""
        return self.front + complex(right, back) * _turn(self.facing)

    @property
    def corners(self) -> Corners:
        half = FRONTAGE / 2
        return Corners(
            front_left=self.point(-half, 0),
            front_right=self.point(half, 0),
            rear_right=self.point(half, self.depth),
            rear_left=self.point(-half, self.depth),
        )

    def sees(self, point: Point) -> Point:
        """The reverse of `point`: how far to the right and how far back a point on the table is."""
        return (point - self.front) / _turn(self.facing)

    def advanced(self, distance: float) -> "Element":
        front = self.point(0, -distance)
        return replace(self, x=front.real, y=front.imag)

    def wheeled(self, degrees: float) -> "Element":
        """Swung forward about a front corner: the right one for a positive angle."""
        pivot = self.corners.front_right if degrees > 0 else self.corners.front_left
        front = pivot + (self.front - pivot) * _turn(degrees)
        return replace(self, x=front.real, y=front.imag, facing=(self.facing + degrees) % 360)


def overlap(one: Element, other: Element) -> bool:
    """Two rectangles are clear of each other exactly when an edge of one has the other wholly beyond it."""
    return not (_beyond_an_edge(one, other) or _beyond_an_edge(other, one))


def _beyond_an_edge(base: Element, other: Element) -> bool:
    seen = [base.sees(corner) for corner in other.corners]
    across = [point.real for point in seen]
    back = [point.imag for point in seen]
    beyond_right = min(across) - FRONTAGE / 2
    beyond_left = -FRONTAGE / 2 - max(across)
    beyond_rear = min(back) - base.depth
    beyond_front = -max(back)
    return max(beyond_right, beyond_left, beyond_rear, beyond_front) > -HAIR


def gap(one: Element, other: Element) -> float:
    """The shortest distance between two bases that do not overlap."""
    return min(_distance(base, corner) for base, far in ((one, other), (other, one)) for corner in far.corners)


def _distance(base: Element, point: Point) -> float:
    seen = base.sees(point)
    beyond_flank = max(abs(seen.real) - FRONTAGE / 2, 0)
    beyond_front_or_rear = max(-seen.imag, seen.imag - base.depth, 0)
    return abs(complex(beyond_flank, beyond_front_or_rear))
