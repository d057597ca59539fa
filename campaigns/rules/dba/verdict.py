"""What an aid answers."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Verdict:
    case: int
    code: str
    # "open" is for what the rulings do not decide.
    tone: Literal["yes", "no", "open"]
    headline: str
    reason: str


def figure(value: float) -> str:
    """A measurement to about three figures: 750, 15.6, 2.67."""
    if value >= 100:
        return f"{value:,.0f}"
    return f"{value:.3g}" if value >= 0.01 else "under 0.01"
