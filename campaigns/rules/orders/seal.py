"""The texts behind seals, and their fingerprints. Each is one ASCII-framed line, for checking with `sha256sum`."""

import hashlib
from collections.abc import Sequence

from campaigns.rules import points
from campaigns.rules.orders.army import Hidden, Orders, Stands, present


def fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def orders_text(salt: str, army_points: int, orders: Orders, ambush_fingerprints: Sequence[str]) -> str:
    """Ambushes enter by fingerprint, so one receipt covers them without showing how many there are."""
    return (
        f"orders|{salt}|points={points.number(army_points)}|stance={orders.stance}|army={_stands(orders.stands)}"
        f"|dismounted={_stands(orders.dismounted)}|ambushes={','.join(ambush_fingerprints)}"
    )


def ambush_text(salt: str, hidden: Hidden) -> str:
    return f"ambush|{salt}|{hidden.troop}:{hidden.stands}"


def place_text(salt: str, cover: str, place: str) -> str:
    return f"place|{salt}|{cover}|{place}"


def _stands(stands: Stands) -> str:
    return ",".join(f"{key}:{count}" for key, count in sorted(present(stands).items()))
