"""The kinds of value in an export. Each is bounded, so that whatever passes can be stored and shown."""

import re
from datetime import UTC, date, datetime
from typing import Annotated, TypeVar
from zoneinfo import available_timezones

from pydantic import AfterValidator, AwareDatetime, Field, StrictBool, StrictInt, StringConstraints

from campaigns.models.photos import LONGEST_CAPTION
from campaigns.rules.factions import COLOURS
from campaigns.rules.results.report import MOST_ON_A_SIDE
from campaigns.rules.rulebooks.field_types import Key
from campaigns.text import markdown
from campaigns.text.events import values
from campaigns.text.events.base import StoredEvent, load, type_of
from campaigns.text.events.first_release import StoredText
from campaigns.text.events.ledger import LedgerNote
from campaigns.text.events.references import Names
from campaigns.text.limits import MOST_RULING_CHARACTERS

MOST_IN_A_BATTLE = 2 * MOST_ON_A_SIDE
# Four titles, each shared by nearly every seat, come to fewer.
_MOST_REFERENCES = 1250
_EARLIEST = datetime(1970, 1, 1, tzinfo=UTC)
_LATEST = datetime(9000, 1, 1, tzinfo=UTC)


def _matching(pattern: str, otherwise: str) -> AfterValidator:
    compiled = re.compile(pattern)

    def check(text: str) -> str:
        if not compiled.fullmatch(text):
            raise ValueError(otherwise)
        return text

    return AfterValidator(check)


def _visible(text: str) -> str:
    if not text.strip():
        raise ValueError("this cannot be empty")
    return text


def _in_reach(moment: datetime) -> datetime:
    if not _EARLIEST <= moment < _LATEST:
        raise ValueError(f"this must be between the years {_EARLIEST.year} and {_LATEST.year}")
    return moment.astimezone(UTC)


def _zone(name: str) -> str:
    if name not in available_timezones():
        raise ValueError("this site knows no such time zone")
    return name


def _event(stored: StoredEvent) -> StoredEvent:
    event = load(stored, Names())
    if sum(1 for _ in event.references()) > _MOST_REFERENCES:
        raise ValueError("this event names more people than any real one")
    return event.stored()


def _entry_event(stored: StoredEvent) -> StoredEvent:
    event_type = type_of(stored)
    if not event_type.kind and not issubclass(event_type, StoredText):
        raise ValueError("this event cannot be an entry of the chronicle")
    return _event(stored)


def _note_event(stored: StoredEvent) -> StoredEvent:
    if not issubclass(type_of(stored), LedgerNote):
        raise ValueError("this event cannot be a note in the honor account")
    return _event(stored)


_T = TypeVar("_T")
# Stopping at the first faulty row keeps the cost of refusing a file below that of reading it.
Rows = Annotated[list[_T], Field(fail_fast=True)]

Flag = StrictBool
Number = Annotated[StrictInt, Field(ge=1, le=10_000_000)]
Tally = Annotated[StrictInt, Field(ge=0, le=10_000_000)]
Small = Annotated[StrictInt, Field(ge=0, le=9999)]
Level = Annotated[StrictInt, Field(ge=0, le=20)]
Rank = Annotated[StrictInt, Field(ge=1, le=20)]
Side = Annotated[StrictInt, Field(ge=0, le=1)]
Index = Annotated[StrictInt, Field(ge=0, lt=MOST_IN_A_BATTLE)]
Seed = Annotated[StrictInt, Field(ge=0, lt=2**31)]
Honor = Annotated[StrictInt, Field(ge=-100_000_000, le=100_000_000)]
Counts = Annotated[dict[Key, Small], Field(max_length=200)]
Day = Annotated[date, Field(ge=_EARLIEST.date(), lt=_LATEST.date())]
Time = Annotated[AwareDatetime, AfterValidator(_in_reach)]

# What the site composes, and a biography, to which an heir's is joined when a death is undone.
Text = values.LongText
# What was typed into one field, under that field's limit.
Prose = Annotated[Text, StringConstraints(max_length=markdown.MOST_CHARACTERS)]
RulingText = Annotated[Text, StringConstraints(max_length=MOST_RULING_CHARACTERS)]
Reason = values.Reason
Line = Annotated[str, StringConstraints(pattern=r"^[^\x00-\x1f\x7f-\x9f\u2028\u2029]*$")]
Name = Annotated[Line, StringConstraints(max_length=60), AfterValidator(_visible)]
CampaignName = Annotated[Line, StringConstraints(max_length=80), AfterValidator(_visible)]
GivenName = Annotated[Line, StringConstraints(max_length=80)]
FactionName = Annotated[Name, StringConstraints(max_length=40)]
Colour = Annotated[str, _matching("|".join(COLOURS), f"this must be one of {', '.join(COLOURS)}")]
Title = Annotated[Line, StringConstraints(max_length=120)]
Caption = Annotated[Line, StringConstraints(max_length=LONGEST_CAPTION)]
Place = Annotated[Line, StringConstraints(max_length=200)]
Slug = Annotated[str, _matching(r"[-a-zA-Z0-9_]{1,60}", "this takes 1 to 60 letters, digits and hyphens")]
Salt = Annotated[str, _matching(r"[0-9a-f]{32}", "this must be 32 hexadecimal digits")]
Fingerprint = Annotated[str, _matching(r"[0-9a-f]{64}", "this must be 64 hexadecimal digits")]
Zone = Annotated[Line, AfterValidator(_zone)]
Arms = values.ArmsCode

MarkEvent = Annotated[StoredEvent, AfterValidator(_event)]
EntryEvent = Annotated[StoredEvent, AfterValidator(_entry_event)]
NoteEvent = Annotated[StoredEvent, AfterValidator(_note_event)]
