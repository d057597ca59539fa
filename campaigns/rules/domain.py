"""A domain: the troops from which an army is drawn."""

from enum import StrEnum
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from campaigns.rules.frozen import Count, Frozen, Key, Label, Note, Points

MOST_TROOP_TYPES = 200
# The builder names its fields by troop key, beside these.
RESERVED_KEYS = frozenset({"domain", "points", "rank", "stance", "format", "do", "version", "csrfmiddlewaretoken"})


class Kind(StrEnum):
    WARLORD = "warlord"
    LEADER = "leader"
    HERO = "hero"
    KNIGHTS = "knights"
    CAVALRY = "cavalry"
    INFANTRY = "infantry"
    LEVY = "levy"
    FOOT_SKIRMISHERS = "foot-skirmishers"
    MOUNTED_SKIRMISHERS = "mounted-skirmishers"


PERSONALITIES = frozenset({Kind.WARLORD, Kind.LEADER, Kind.HERO})
FORMED_CAVALRY = frozenset({Kind.KNIGHTS, Kind.CAVALRY})
FORMED_INFANTRY = frozenset({Kind.INFANTRY, Kind.LEVY})
SKIRMISHERS = frozenset({Kind.FOOT_SKIRMISHERS, Kind.MOUNTED_SKIRMISHERS})
QUALITIES = {"E": "elite", "A": "average", "P": "poor"}


class Troop(Frozen):
    key: Key
    name: Label
    kind: Kind
    quality: Annotated[str, StringConstraints(max_length=12, pattern=r"^[^\x00-\x1f]*$")] = ""
    move: Count = 0
    cost: Points
    min: Count = 0
    max: Count

    @model_validator(mode="after")
    def _is_usable(self) -> Self:
        if self.min > self.max:
            raise ValueError(f"{self.name} has a minimum of {self.min}, above its maximum of {self.max}")
        if self.key in RESERVED_KEYS:
            raise ValueError(f"“{self.key}” cannot be a troop's key")
        if self.kind == Kind.WARLORD and (self.min, self.max) != (1, 1):
            raise ValueError(f"{self.name} is the warlord, so it must be exactly 1 stand")
        return self

    @property
    def is_personality(self) -> bool:
        return self.kind in PERSONALITIES

    @property
    def quality_name(self) -> str:
        return QUALITIES.get(self.quality, self.quality)


class Domain(Frozen):
    key: Key
    name: Label
    origin: Literal["published", "house", "campaign"] = "campaign"
    description: Note = ""
    personalities: Annotated[int, Field(ge=1, le=99)]
    terrain: Points = 100
    retired: bool = False
    troops: Annotated[tuple[Troop, ...], Field(max_length=MOST_TROOP_TYPES)]

    @model_validator(mode="after")
    def _is_usable(self) -> Self:
        if len(self.by_key) < len(self.troops):
            raise ValueError(f"two troop types of {self.name} have the same key")
        if sum(troop.kind == Kind.WARLORD for troop in self.troops) != 1:
            raise ValueError(f"{self.name} needs exactly one troop type of the kind “warlord”")
        needed = sum(troop.min for troop in self.troops if troop.is_personality)
        if needed > self.personalities:
            raise ValueError(f"{self.name} requires {needed} personalities but allows {self.personalities}")
        return self

    @cached_property
    def by_key(self) -> dict[str, Troop]:
        return {troop.key: troop for troop in self.troops}

    @cached_property
    def warlord(self) -> Troop:
        return next(troop for troop in self.troops if troop.kind == Kind.WARLORD)
