"""Case 5: where an about-face leaves an element, and how little of its base the troops would fill."""

from dataclasses import dataclass, replace
from math import ceil

from campaigns.rules.dba.elements import Element
from campaigns.rules.dba.verdict import Verdict, figure
from campaigns.rules.refusal import refusal


@dataclass(frozen=True)
class Move:
    start: Element
    verdict: Verdict
    # After the straight part of the move, and after the wheel. A move that is not allowed has neither.
    marched: Element | None = None
    end: Element | None = None


def about_face(start: Element, *, distance: int, wheel: int, alone: bool, at_start: bool) -> Move:
    if not alone:
        return Move(start, _barred("group", "Only an element on its own may. A group has to wheel."))
    if not at_start:
        return Move(start, _barred("moved", "It is allowed only as the move begins. After that, a turn is a wheel."))
    marched = replace(start, facing=(start.facing + 180) % 360).advanced(distance)
    reason = f"Its front edge marches {distance} mm from where the old front edge was, not from the old rear edge."
    if distance < start.depth:
        reason += f" On so short a move, its base sticks out {figure(start.depth - distance)} mm past that line."
    headline = "It ends facing the opposite way"
    if wheel:
        headline = f"It faces about, then wheels {abs(wheel)}° to its {'right' if wheel > 0 else 'left'}"
        reason += " The about-face is free; the wheel is paid for as your rule book says."
    return Move(start, Verdict(5, "allowed", "yes", headline, reason), marched, marched.wheeled(wheel))


def _barred(code: str, why: str) -> Verdict:
    return Verdict(5, code, "no", "It may not about-face", why)


@dataclass(frozen=True)
class Footprint:
    """A real formation in feet, and the base that stands for it in millimeters."""

    frontage: int
    depth: int
    base_width: int
    base_depth: int

    @property
    def shape(self) -> float:
        return self.frontage / self.depth

    @property
    def base_shape(self) -> float:
        return self.base_width / self.base_depth

    @property
    def depth_on_base(self) -> float:
        """How deep the men would stand, in millimeters, if their front filled the base's."""
        return self.base_width / self.shape

    @property
    def verdict(self) -> Verdict:
        times = self.shape / self.base_shape
        headline = f"The base is {figure(times)} times as deep as the troops"
        if figure(times) == "1":
            headline = "The base is true to the troops’ depth"
        elif times < 1:
            headline = f"The troops are {figure(1 / times)} times as deep as the base"
        reason = (
            f"They cover {self.frontage:,} × {self.depth:,} ft, a shape of {figure(self.shape)}:1. The base is "
            f"{self.base_width} × {self.base_depth} mm, or {figure(self.base_shape)}:1. Drawn to its frontage, they "
            f"would stand {figure(self.depth_on_base)} mm deep."
        )
        return Verdict(5, "footprint", "open", headline, reason)


def footprint(*, men: int, ranks: int, spacing: int, base_width: int, base_depth: int) -> Footprint:
    if ranks > men:
        raise refusal("too_many_ranks", f"{ranks} ranks need at least {ranks} men; you have {men}.", men=men)
    files = ceil(men / ranks)
    return Footprint(files * spacing, ranks * spacing, base_width, base_depth)
