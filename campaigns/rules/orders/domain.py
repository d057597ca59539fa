"""A domain: the troops from which an army is drawn."""

from enum import StrEnum
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from campaigns.rules import points
from campaigns.rules.rulebooks.field_types import ONE_LINE, Count, Frozen, Key, Label, Note, Points

MOST_TROOP_TYPES = 200
LONGEST_SPECIAL_RULES = 3000
# No count of stands can be higher, so as a maximum it is no limit at all.
NO_LIMIT = 999
NO_MOVE = 0
_USUAL_MOST = 12
# The army builder's form names a field after each troop's key, so no troop may take the name of its other fields.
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
    BAGGAGE = "baggage"


PERSONALITIES = frozenset({Kind.WARLORD, Kind.LEADER, Kind.HERO})
FORMED_CAVALRY = frozenset({Kind.KNIGHTS, Kind.CAVALRY})
FORMED_INFANTRY = frozenset({Kind.INFANTRY, Kind.LEVY})
SKIRMISHERS = frozenset({Kind.FOOT_SKIRMISHERS, Kind.MOUNTED_SKIRMISHERS})
QUALITIES = {"E": "elite", "A": "average", "P": "poor"}


SpecialRules = Annotated[
    str,
    StringConstraints(strip_whitespace=True, max_length=LONGEST_SPECIAL_RULES, pattern=r"^[^\x00-\x09\x0b-\x1f]*$"),
]


class Troop(Frozen):
    """`type` is another game's own, such as `Irr Kn(F)`. It and `special` are shown, and decide nothing."""

    key: Key
    name: Label
    kind: Kind
    quality: Annotated[str, StringConstraints(max_length=12, pattern=ONE_LINE)] = ""
    move: Count = NO_MOVE
    cost: Points
    min: Count = 0
    max: Count
    type: Annotated[str, StringConstraints(max_length=80, pattern=ONE_LINE)] = ""
    special: Note = ""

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

    @property
    def is_combatant(self) -> bool:
        """Whether its stands form units, which can lie in ambush and be broken."""
        return not self.is_personality and self.kind != Kind.BAGGAGE

    @property
    def profile(self) -> str:
        """How it fights, as far as its list says: `Irr Kn(F), elite, move 9`."""
        move = f"move {self.move}" if self.move != NO_MOVE else ""
        return ", ".join(filter(None, [self.type, self.quality_name, move]))

    @property
    def limits(self) -> str:
        return str(self.min) if self.min == self.max else self.span(self.min)

    def span(self, least: int) -> str:
        """How many stands an army may have, if it needs `least`."""
        if self.max != NO_LIMIT:
            return f"{least} to {self.max}"
        return f"{least} or more" if least else "any number"


class Domain(Frozen):
    key: Key
    name: Label
    origin: Literal["published", "house", "campaign"] = "campaign"
    description: Note = ""
    personalities: Annotated[int, Field(ge=1, le=99)]
    terrain: Points = points.ONE
    retired: bool = False
    special_rules: SpecialRules = ""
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

    def usual_most(self, troop: Troop) -> int:
        """The maximum to aim at when an army is built for a player. A troop type with no limit gets a modest one."""
        return troop.max if troop.max != NO_LIMIT else max(2 * troop.min, self._highest_limit)

    @cached_property
    def _highest_limit(self) -> int:
        limits = (troop.max for troop in self.troops if troop.is_combatant and 0 < troop.max < NO_LIMIT)
        return max(limits, default=_USUAL_MOST)

    @cached_property
    def warlord(self) -> Troop:
        return next(troop for troop in self.troops if troop.kind == Kind.WARLORD)
