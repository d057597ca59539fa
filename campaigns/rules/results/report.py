"""A battle's result as it is reported, and the armies that fought it.

A battle has two sides, 0 and 1. Each warlord in it has an index, which is his place in `Report.accounts` and in any
list of the battle's armies.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NotRequired, Self, TypedDict

from campaigns.rules.orders import army
from campaigns.rules.orders.army import Stands
from campaigns.rules.orders.domain import Domain
from campaigns.rules.rulebooks.ruleset import Stance

SIDES = (0, 1)
MOST_ON_A_SIDE = 4
MOST_TURNS = 99
MOST_OF_A_DEED = 999


def other_side(side: int) -> int:
    return 1 - side


class Fate(StrEnum):
    FIELD = "field"
    WITHDREW = "withdrew"
    CAPTURED = "captured"
    KILLED = "killed"

    @property
    def label(self) -> str:
        return "On the field at the end" if self is Fate.FIELD else self.value.capitalize()

    @property
    def is_taken(self) -> bool:
        """Captured or killed."""
        return self in (Fate.CAPTURED, Fate.KILLED)


class Outcome(StrEnum):
    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"

    @classmethod
    def of(cls, side: int, winner: int | None) -> "Outcome":
        if winner is None:
            return cls.DRAW
        return cls.WIN if side == winner else cls.LOSS


@dataclass(frozen=True)
class Account:
    """What one warlord did. `deeds` leaves out whatever follows from the fates and the winner."""

    fate: Fate
    turns: int
    deeds: Mapping[str, int] = field(default_factory=dict)
    # The index of the enemy who captured or killed him. Read it through `Report.captor_of`.
    captor: int | None = None


class AccountJson(TypedDict):
    fate: str
    turns: int
    deeds: dict[str, int]
    captor: NotRequired[int | None]


class ReportJson(TypedDict):
    winner: int | None
    turns: int
    # One for each warlord, by index. The export format fixes the name.
    sides: list[AccountJson]


@dataclass(frozen=True)
class Report:
    """`winner` is a side, or None for a draw."""

    winner: int | None
    turns: int
    accounts: tuple[Account, ...]

    def captor_of(self, index: int) -> int | None:
        """Who is credited with a warlord's capture or death, if anyone is. In a duel it is always his opponent."""
        account = self.accounts[index]
        if not account.fate.is_taken:
            return None
        is_duel = len(self.accounts) == 2
        return 1 - index if is_duel else account.captor

    def taken_by(self, captor: int) -> list[int]:
        """The warlords whose capture or death is credited to this one."""
        return [index for index in range(len(self.accounts)) if self.captor_of(index) == captor]

    def as_json(self) -> ReportJson:
        accounts = [
            AccountJson(
                fate=account.fate.value,
                turns=account.turns,
                deeds=army.present(account.deeds),
                captor=self.captor_of(index),
            )
            for index, account in enumerate(self.accounts)
        ]
        return {"winner": self.winner, "turns": self.turns, "sides": accounts}

    @classmethod
    def from_json(cls, data: ReportJson) -> Self:
        accounts = (Account(Fate(row["fate"]), row["turns"], row["deeds"], row.get("captor")) for row in data["sides"])
        return cls(data["winner"], data["turns"], tuple(accounts))

    def is_same_as(self, other: "Report") -> bool:
        """A deed that is left out and one that is counted as 0 are the same."""
        return self.as_json() == other.as_json()


@dataclass(frozen=True)
class Fielded:
    """One warlord's army as it was revealed."""

    name: str
    motivation: str
    stance: Stance
    domain: Domain
    stands: Stands
    side: int
    sprung: int = 0
    fate_pays_once: bool = True
    # What he raised, before any was sent home. The odds count only where it is known.
    points: int | None = None

    @property
    def cost(self) -> int:
        return army.cost(self.domain, self.stands)

    def enemies_in(self, armies: Sequence["Fielded"]) -> list["Fielded"]:
        return [other for other in armies if other.side != self.side]

    def is_outnumbered_in(self, armies: Sequence["Fielded"]) -> bool:
        """His side's armies together cost less than the other side's."""
        ours = sum(other.cost for other in armies if other.side == self.side)
        theirs = sum(other.cost for other in self.enemies_in(armies))
        return ours < theirs
