"""The names of the result form's fields. `index` is a participant's."""

import re

# The value of the field `winner` when neither side won.
DRAW = "draw"
# The value of a captor field when no one is credited.
NO_ONE = "none"


def fate_field(index: int) -> str:
    return f"s{index}-fate"


def turns_field(index: int) -> str:
    return f"s{index}-turns"


def stance_field(index: int) -> str:
    return f"s{index}-stance"


def points_field(index: int) -> str:
    return f"s{index}-points"


def captor_field(index: int) -> str:
    return f"s{index}-captor"


def deed_field(index: int, deed_key: str) -> str:
    return f"s{index}-deed-{deed_key}"


def spring_field(index: int, ambush_number: int) -> str:
    return f"s{index}-spring-{ambush_number}"


def is_report_field(name: str) -> bool:
    """Whether a field is part of the result itself, unlike a ruling's reason."""
    return name in ("winner", "turns") or bool(re.match(r"s\d-", name))
