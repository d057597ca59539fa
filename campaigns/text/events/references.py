"""How an event refers to a seat, a warlord or a battle. Only the number is stored; a name is looked up when read."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from pydantic import ValidationInfo
from pydantic_core import CoreSchema, core_schema

from campaigns.rules.warlords.pronouns import THEY, Pronouns
from campaigns.rules.words import listed

DELETED = "someone"


@dataclass(frozen=True)
class Names:
    """What a campaign's seats and warlords are called, by number."""

    seats: Mapping[int, str] = field(default_factory=dict)
    warlords: Mapping[int, str] = field(default_factory=dict)
    seat_of_warlord: Mapping[int, int] = field(default_factory=dict)
    pronouns: Mapping[int, Pronouns] = field(default_factory=dict)


@dataclass(frozen=True)
class Reference:
    number: int

    @classmethod
    def look_up(cls, number: int, names: Names) -> Self:
        return cls(number)

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: Any) -> CoreSchema:
        as_number = core_schema.plain_serializer_function_ser_schema(lambda reference: reference.number)
        return core_schema.with_info_plain_validator_function(cls._read, serialization=as_number)

    @classmethod
    def _read(cls, value: object, info: ValidationInfo) -> Self:
        if type(value) is int and value > 0 and isinstance(info.context, Names):
            return cls.look_up(value, info.context)
        if isinstance(value, cls):
            return value
        raise ValueError("this must be the number of a row")


class BattleRef(Reference):
    def __str__(self) -> str:
        return f"battle {self.number}"


@dataclass(frozen=True)
class Person(Reference):
    """In a sentence, a person is their name."""

    name: str

    def __str__(self) -> str:
        return self.name


class SeatRef(Person):
    @classmethod
    def look_up(cls, number: int, names: Names) -> Self:
        return cls(number, names.seats.get(number, DELETED))


class ActorRef(SeatRef):
    """The seat that did it. Unlike any other reference, it does not make the entry one about that seat."""


@dataclass(frozen=True)
class FamilyRef(SeatRef):
    """A seat, in a sentence that names a rank. The rank is given as the seat's newest warlord bears it."""

    pronouns: Pronouns = field(default=THEY, compare=False)

    @classmethod
    def look_up(cls, number: int, names: Names) -> Self:
        newest = max((warlord for warlord, seat in names.seat_of_warlord.items() if seat == number), default=0)
        return cls(number, names.seats.get(number, DELETED), names.pronouns.get(newest, THEY))


@dataclass(frozen=True)
class WarlordRef(Person):
    # The number of the warlord's seat, unless that has been deleted.
    seat: int | None
    pronouns: Pronouns = field(default=THEY, compare=False)

    @classmethod
    def look_up(cls, number: int, names: Names) -> Self:
        name = names.warlords.get(number, DELETED)
        return cls(number, name, names.seat_of_warlord.get(number), names.pronouns.get(number, THEY))

    @property
    def them(self) -> str:
        return self.pronouns.them

    @property
    def their(self) -> str:
        return self.pronouns.their


def named(people: Iterable[Person]) -> str:
    """`Amaury, Odo and Conan`."""
    return listed([person.name for person in people])
