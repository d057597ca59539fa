"""The types of JSON columns, as in `faces: Json[list[str]] = models.JSONField()`."""

from typing import TYPE_CHECKING, Annotated, NotRequired, TypeAlias, TypedDict, TypeVar

from django.db import models

_T = TypeVar("_T")

if TYPE_CHECKING:
    Json: TypeAlias = models.JSONField[_T, _T]
else:
    # Django's fields take no type arguments at run time.
    Json = Annotated[_T, models.JSONField]


class ArmyJson(TypedDict):
    stands: dict[str, int]
    dismounted: dict[str, int]


class RefusedPlaceJson(TypedDict):
    cover: str
    place: str
    tenure: int


class UndoneHeirJson(TypedDict):
    number: int
    name: str
    pronoun: NotRequired[str]
