"""Who holds what, and how each fief came to be so."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple

from campaigns.rules.realm.geography import Geography
from campaigns.rules.realm.spoils import Spoils, battle_title


class Claim(NamedTuple):
    """Marks a fief that is still as a winner left it, with all that an exchange needs to know."""

    battle: int
    winner: int
    spoils: Spoils
    losers: tuple[int, ...]
    former_holder: int | None
    was_burned: bool

    @property
    def former(self) -> "Holding":
        """The fief as it would be if he gave it back."""
        return Holding(self.former_holder, is_burned=self.was_burned)


class Holding(NamedTuple):
    holder: int | None = None
    is_castle: bool = False
    is_burned: bool = False
    claim: Claim | None = None


UNHELD = Holding()
# By the fief's number.
Holdings = dict[int, Holding]


class Reason(StrEnum):
    CASTLE = "castle"
    PURCHASE = "purchase"
    TAKEN = "taken"
    BURNED = "burned"
    REBUILT = "rebuilt"
    RETURNED = "returned"
    GRANT = "grant"


class Change(NamedTuple):
    """One fief, as an event left it."""

    moment: int
    # The latest round of any event so far, so that the changes up to a round are the realm as it really stood.
    round: int
    fief: int
    reason: Reason
    # Whose doing it was. A grant is no player's.
    by: int | None
    # The moment of the battle that it comes from, by way of an exchange or not.
    battle: int | None
    # Set when it was taken or burned.
    spoils: Spoils | None
    former_holder: int | None
    holder: int | None
    is_castle: bool
    is_burned: bool


def fiefs_that_count(holdings: Holdings) -> Counter[int]:
    """By seat. A burned fief does not count for its holder."""
    return Counter(holding.holder for holding in holdings.values() if holding.holder and not holding.is_burned)


def lasting_spoils(changes: Iterable[Change]) -> dict[int, list[Change]]:
    """By the battle's moment, what its winners took or burned. A fief got by exchange has the place of the old one."""
    spoils: dict[int, list[Change]] = {}
    for previous, change in pairwise([None, *changes]):
        if change and change.battle and change.spoils:
            won = spoils.setdefault(change.battle, [])
            if previous and previous.reason == Reason.RETURNED:
                # An ally may have burned the same fief, and he may have won it, lost it and picked it again.
                given_back = [each for each in won if (each.fief, each.by) == (previous.fief, previous.by)]
                won[won.index(max(given_back, key=lambda each: each.moment))] = change
            else:
                won.append(change)
    return spoils


def battle_titles(geography: Geography, changes: Iterable[Change]) -> dict[int, str]:
    """By the battle's moment. Each is named after the first of its spoils."""
    firsts = {battle: won[0] for battle, won in lasting_spoils(changes).items()}
    return {
        battle: battle_title(first.spoils, geography.fief(first.fief).name)
        for battle, first in firsts.items()
        if first.spoils
    }
