"""The kinds of value that events share. Each is bounded, since an imported file can hold anything."""

from typing import Annotated, TypeVar

from pydantic import AfterValidator, ConfigDict, Field, RootModel, StrictInt, StringConstraints

from campaigns.rules.refusal import Refusal
from campaigns.rules.results.report import MOST_ON_A_SIDE
from campaigns.rules.warlords import heraldry
from campaigns.text.events.references import ActorRef, WarlordRef, named
from campaigns.text.limits import MOST_REASON_CHARACTERS

_T = TypeVar("_T")


def _arms(code: str) -> str:
    try:
        return heraldry.parse(code).code
    except Refusal as refused:
        raise ValueError(str(refused).rstrip(".")) from refused


LongText = Annotated[str, StringConstraints(max_length=50_000, pattern=r"^[^\x00]*$")]
# What a person typed.
Reason = Annotated[LongText, StringConstraints(max_length=MOST_REASON_CHARACTERS)]
# What something was called at the time: a title, a troop type, an amount in the rules' unit.
Phrase = Annotated[LongText, StringConstraints(max_length=300)]
ArmsCode = Annotated[Phrase, AfterValidator(_arms)]
Count = Annotated[StrictInt, Field(ge=0, le=1_000_000_000)]
Honor = Annotated[StrictInt, Field(ge=-1_000_000_000, le=1_000_000_000)]
SideIndex = Annotated[StrictInt, Field(ge=0, le=1)]
Several = Annotated[list[_T], Field(max_length=300, fail_fast=True)]
# One for each warlord of a side, and of a battle.
OneSide = Annotated[list[_T], Field(min_length=1, max_length=MOST_ON_A_SIDE, fail_fast=True)]
BothSides = Annotated[list[_T], Field(min_length=2, max_length=2 * MOST_ON_A_SIDE, fail_fast=True)]


class Matchup(RootModel[Annotated[list[OneSide[WarlordRef]], Field(min_length=2, max_length=2, fail_fast=True)]]):
    """Who stood on each side of a battle at the time. In a sentence it is `Amaury against Bleddyn`."""

    model_config = ConfigDict(frozen=True)

    def __str__(self) -> str:
        return " against ".join(map(named, self.root))


def on_behalf(entered_by: ActorRef | None) -> str:
    """What ends a sentence about something that an organizer entered for a player."""
    return f" (entered by {entered_by})" if entered_by else ""
