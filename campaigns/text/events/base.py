"""What every event has, and how one is stored and loaded."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Any, ClassVar

from pydantic import BaseModel, ConfigDict

from campaigns.text.events.references import ActorRef, Names, Reference, SeatRef, WarlordRef

# An event as JSON: its key under "type", and beside it its values.
StoredEvent = dict[str, Any]
EVENT_TYPES: dict[str, type["HistoryEvent"]] = {}

# The words by which a search finds such an event, whatever its sentence says.
CAPTURE_WORDS = frozenset({"capture", "captured", "captures"})
DEATH_WORDS = frozenset({"death", "deaths", "died", "killed"})
SEARCH_WORDS = CAPTURE_WORDS | DEATH_WORDS


class EntryKind(StrEnum):
    CAMPAIGN = "campaign"
    PEOPLE = "people"
    ROUND = "round"
    ORDERS = "orders"
    RESULT = "result"
    HONOR = "honor"
    DEATH = "death"
    RULING = "ruling"
    RULES = "rules"
    NEWS = "news"


KIND_LABELS = {
    EntryKind.CAMPAIGN: "The campaign",
    EntryKind.PEOPLE: "Players",
    EntryKind.ROUND: "Rounds and pairings",
    EntryKind.ORDERS: "Seals and reveals",
    EntryKind.RESULT: "Results",
    EntryKind.HONOR: "Honor and advancement",
    EntryKind.DEATH: "Deaths and heirs",
    EntryKind.RULING: "Decisions and corrections",
    EntryKind.RULES: "Changes of rules",
    EntryKind.NEWS: "News and reports",
}


class Values(BaseModel):
    """Named values: an event, or a part of one."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class HistoryEvent(Values):
    """Something that happened.

    Its `key` and the names of its values are stored and exported, so they never change, and a value that is added
    needs a default. Its sentence can change at any time. Only an event with a `kind` can enter the chronicle; the
    others are marks on a battle or notes in the ledger. A `highlight` is part of the story, and the rest are clerical.
    """

    key: ClassVar[str]
    kind: ClassVar[EntryKind | None]
    is_highlight: ClassVar[bool]

    def __init_subclass__(cls, key: str = "", kind: EntryKind | None = None, highlight: bool = False) -> None:
        super().__init_subclass__()
        cls.key = key
        cls.kind = kind
        cls.is_highlight = highlight
        if key and EVENT_TYPES.setdefault(key, cls) is not cls:
            raise TypeError(f"Two events have the key “{key}”.")

    def sentence(self) -> str:
        raise NotImplementedError

    def search_words(self) -> frozenset[str]:
        """Those of `SEARCH_WORDS` that find it."""
        return frozenset()

    def stored(self) -> StoredEvent:
        return {"type": self.key, **self.model_dump(mode="json")}

    def references(self) -> Iterator[Reference]:
        return _references_in(self)

    def seat_numbers(self) -> list[int]:
        """The seats that it is about, in the order of its values."""
        numbers = []
        for reference in self.references():
            if isinstance(reference, WarlordRef) and reference.seat:
                numbers.append(reference.seat)
            elif isinstance(reference, SeatRef) and not isinstance(reference, ActorRef):
                numbers.append(reference.number)
        return list(dict.fromkeys(numbers))


def _references_in(value: object) -> Iterator[Reference]:
    if isinstance(value, Reference):
        yield value
    elif isinstance(value, BaseModel):
        yield from _references_in(list(vars(value).values()))
    elif isinstance(value, list):
        for item in value:
            yield from _references_in(item)


def type_of(stored: object) -> type[HistoryEvent]:
    key = stored.get("type") if isinstance(stored, dict) else None
    if not isinstance(key, str) or key not in EVENT_TYPES:
        raise ValueError("this is no type of event that this release knows")
    return EVENT_TYPES[key]


def load(stored: StoredEvent, names: Names) -> HistoryEvent:
    """Raises ValueError if it is of no known type, or its values do not fit that type."""
    event_type = type_of(stored)
    values = stored.copy()
    del values["type"]
    return event_type.model_validate(values, context=names)


def keys_of(family: type[HistoryEvent]) -> list[str]:
    """The keys of a type and of its subclasses."""
    return [key for key, event_type in EVENT_TYPES.items() if issubclass(event_type, family)]


def highlight_keys() -> list[str]:
    return [key for key, event_type in EVENT_TYPES.items() if event_type.is_highlight]
