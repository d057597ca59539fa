"""The field types of rules documents.

A document (TOML, JSON or a dict) gives points in the ruleset's unit, such as `0.5`. Attributes hold hundredths.
"""

from functools import cache
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PlainSerializer, StringConstraints

from campaigns.rules import points

LONGEST_LABEL = 80
LONGEST_NOTE = 400
# A pattern for text with no line break, or any other control character.
ONE_LINE = r"^[^\x00-\x1f]*$"

Points = Annotated[int, BeforeValidator(lambda value: points.parse(str(value))), PlainSerializer(points.number)]
Key = Annotated[str, StringConstraints(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$", max_length=60)]
Label = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_LABEL, pattern=ONE_LINE)
]
Note = Annotated[str, StringConstraints(strip_whitespace=True, max_length=LONGEST_NOTE, pattern=ONE_LINE)]
Count = Annotated[int, Field(ge=0, le=999)]


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    def model_post_init(self, context: Any, /) -> None:
        """Share the set of the fields that were given. It never changes, and is most of a small model's memory."""
        object.__setattr__(self, "__pydantic_fields_set__", _shared(frozenset(self.__pydantic_fields_set__)))


@cache
def _shared(names: frozenset[str]) -> set[str]:
    return set(names)
