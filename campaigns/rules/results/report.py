"""A battle's result as it is reported, and the armies that fought it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Self

from campaigns.rules.orders import army
from campaigns.rules.orders.army import Stands
from campaigns.rules.orders.domain import Domain
from campaigns.rules.rulebooks.ruleset import Stance

MOST_TURNS = 99


MOST_OF_A_DEED = 999


class Fate(StrEnum):
    FIELD = "field"
    WITHDREW = "withdrew"
    CAPTURED = "captured"
    KILLED = "killed"

    @property
    def label(self) -> str:
        return "On the field at the end" if self is Fate.FIELD else self.value.capitalize()


@dataclass(frozen=True)
class Account:
    """What one warlord did. `deeds` leaves out whatever follows from the fates and the winner."""

    fate: Fate
    turns: int
    deeds: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Report:
    """`winner` is a side, 0 or 1, or None for a draw."""

    winner: int | None
    turns: int
    accounts: tuple[Account, Account]

    def as_json(self) -> dict[str, Any]:
        sides = [{"fate": a.fate.value, "turns": a.turns, "deeds": army.present(a.deeds)} for a in self.accounts]
        return {"winner": self.winner, "turns": self.turns, "sides": sides}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        first, second = (Account(Fate(side["fate"]), side["turns"], side["deeds"]) for side in data["sides"])
        return cls(data["winner"], data["turns"], (first, second))

    def is_same_as(self, other: "Report") -> bool:
        """A deed that is left out and one that is counted as 0 are the same."""
        return self.as_json() == other.as_json()

    def outcome(self, side: int) -> str:
        return "draw" if self.winner is None else "win" if self.winner == side else "loss"


@dataclass(frozen=True)
class Fielded:
    """One side as it was revealed."""

    name: str
    motivation: str
    stance: Stance
    domain: Domain
    stands: Stands
    sprung: int = 0
    fate_pays_once: bool = True
