"""What the fair-play page opens and checks."""

from collections.abc import Sequence

from campaigns.models import Side
from campaigns.rules.proof import Revealed


def revealed(side: Side, ambush_fingerprints: Sequence[str]) -> Revealed:
    """A side of a revealed battle, for `rules.proof`. The fingerprints are in the order of the ambushes' numbers."""
    return Revealed(
        side.fingerprint,
        side.opened,
        side.points or 0,
        side.orders,
        ambush_fingerprints,
        side.levy,
        side.estate,
        side.mended,
    )
