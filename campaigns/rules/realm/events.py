"""The events that move land. Seats and fiefs are given by number, and a battle by its moment."""

from dataclasses import dataclass
from typing import NamedTuple

from campaigns.rules.realm.spoils import Spoils


@dataclass(frozen=True, kw_only=True)
class _Timed:
    moment: int
    round: int


@dataclass(frozen=True, kw_only=True)
class Settled(_Timed):
    """A player comes to the realm, and needs a castle."""

    seat: int


@dataclass(frozen=True, kw_only=True)
class Rose(_Timed):
    """He has bought a step of esteem or rank."""

    seat: int


class Claimant(NamedTuple):
    """One who fought in a battle. House warlords hold no land, and are left out."""

    seat: int
    honor: int
    held: bool
    # None unless he won.
    spoils: Spoils | None
    lost: bool


@dataclass(frozen=True, kw_only=True)
class Contested(_Timed):
    claimants: tuple[Claimant, ...]


@dataclass(frozen=True, kw_only=True)
class Exchanged(_Timed):
    """A winner gives back one of his spoils, and picks another."""

    seat: int
    battle: int
    returned: int
    fief: int


@dataclass(frozen=True, kw_only=True)
class Bestowed(_Timed):
    """An organizer gives a fief to a player, or to no one. With `as_castle`, the player moves there."""

    seat: int | None
    fief: int
    as_castle: bool = False


RealmEvent = Settled | Rose | Contested | Exchanged | Bestowed
