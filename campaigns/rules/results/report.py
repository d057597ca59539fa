"""A battle's result as it is reported, and the armies that fought it.

A battle has two sides, 0 and 1. Each warlord in it has an index, which is his place in `Report.accounts` and in any
list of the battle's armies.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple, NotRequired, Self, TypedDict

from campaigns.rules.orders import army
from campaigns.rules.orders.army import Stands, present
from campaigns.rules.orders.domain import Domain
from campaigns.rules.points import ONE, number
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


class RecordedArmy(NamedTuple):
    """All that is known of an army that fought without the site. `points` is what it cost, if anyone noted that."""

    stance: str
    points: int | None = None

    def as_json(self) -> "RecordedArmyJson":
        return {"stance": self.stance, "points": None if self.points is None else number(self.points)}

    @classmethod
    def from_json(cls, data: "RecordedArmyJson") -> Self:
        return cls(data["stance"], None if data["points"] is None else round(data["points"] * ONE))


class RecordedArmyJson(TypedDict):
    stance: str
    points: float | None


@dataclass(frozen=True)
class Account:
    """What one warlord did. `deeds` leaves out whatever follows from the fates and the winner."""

    fate: Fate
    turns: int
    deeds: Mapping[str, int] = field(default_factory=dict)
    # The index of the enemy who captured or killed him. Read it through `Report.captor_of`.
    captor: int | None = None
    # Only in a recorded game. It is part of the report, so that it is confirmed, disputed and amended with the rest.
    army: RecordedArmy | None = None

    def as_json(self, captor: int | None) -> "AccountJson":
        data = AccountJson(fate=self.fate.value, turns=self.turns, deeds=present(self.deeds), captor=captor)
        if self.army:
            data["army"] = self.army.as_json()
        return data

    @classmethod
    def from_json(cls, data: "AccountJson") -> Self:
        recorded = RecordedArmy.from_json(told) if (told := data.get("army")) else None
        return cls(Fate(data["fate"]), data["turns"], data["deeds"], data.get("captor"), recorded)


class AccountJson(TypedDict):
    fate: str
    turns: int
    deeds: dict[str, int]
    captor: NotRequired[int | None]
    army: NotRequired[RecordedArmyJson | None]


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

    def reordered(self, indexes: Sequence[int], *, swap_sides: bool) -> "Report":
        """The same report for another lineup. `indexes` says where each of that lineup stands in this one."""
        accounts = (self.accounts[index] for index in indexes)
        moved = (replace(each, captor=None if each.captor is None else indexes.index(each.captor)) for each in accounts)
        winner = other_side(self.winner) if swap_sides and self.winner is not None else self.winner
        return Report(winner, self.turns, tuple(moved))

    def as_json(self) -> ReportJson:
        accounts = [account.as_json(self.captor_of(index)) for index, account in enumerate(self.accounts)]
        return {"winner": self.winner, "turns": self.turns, "sides": accounts}

    @classmethod
    def from_json(cls, data: ReportJson) -> Self:
        return cls(data["winner"], data["turns"], tuple(map(Account.from_json, data["sides"])))

    def is_same_as(self, other: "Report") -> bool:
        """A deed that is left out and one that is counted as 0 are the same."""
        return self.as_json() == other.as_json()


@dataclass(frozen=True)
class Fielded:
    """One warlord's army as it was revealed, or as a recorded game tells of it."""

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
    # Then it has no stands, and `points` is what it cost.
    is_recorded: bool = False

    @property
    def is_size_known(self) -> bool:
        return not self.is_recorded or self.points is not None

    @cached_property
    def cost(self) -> int:
        """0 if its size is not known."""
        return (self.points or 0) if self.is_recorded else army.cost(self.domain, self.stands)

    @property
    def budget(self) -> int | None:
        """The most that he could have fielded, as far as is known."""
        return self.points if self.is_recorded or self.points is None else self.stance.budget(self.points)

    def enemies_in(self, armies: Sequence["Fielded"]) -> list["Fielded"]:
        return [other for other in armies if other.side != self.side]

    def is_outnumbered_in(self, armies: Sequence["Fielded"]) -> bool:
        """His side's armies together cost less than the other side's."""
        ours = sum(other.cost for other in armies if other.side == self.side)
        theirs = sum(other.cost for other in self.enemies_in(armies))
        return ours < theirs and all(each.is_size_known for each in armies)
