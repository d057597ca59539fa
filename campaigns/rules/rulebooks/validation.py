"""pydantic's complaints about a rules document, in an organizer's words."""

from collections.abc import Iterator
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from campaigns.rules.refusal import Problem, Refusal, refusal
from campaigns.rules.words import capitalized

Path = tuple[str | int, ...]
MOST_SHOWN = 30
# The largest rules have 2,000 troop types of about ten values each, and no list longer than 200.
_MOST_IN_ONE_PLACE = 1000
_MOST_TABLES = 3000
_MOST_VALUES = 40_000
_WORDING = {
    "missing": "this is missing",
    "extra_forbidden": "there is no such setting; check its spelling",
    "less_than_equal": "this can be at most {le}",
    "greater_than_equal": "this must be at least {ge}",
    "greater_than": "this must be more than {gt}",
    "string_too_long": "this can have at most {max_length} characters",
    "string_too_short": "this cannot be empty",
    "string_pattern_mismatch": "this has a control character in it",
    "too_short": "there must be at least {min_length}",
    "too_long": "there can be at most {max_length}",
    "int_parsing": "this must be a whole number",
    "int_from_float": "this must be a whole number",
    "literal_error": "this must be {expected}",
    "enum": "this must be {expected}",
    "value_error": "{error}",
}
_BAD_KEY = "a key takes only the letters a to z, digits and single hyphens"
_Model = TypeVar("_Model", bound=BaseModel)


def faults(error: ValidationError) -> Iterator[tuple[Path, str]]:
    """Where each fault is, and what it is."""
    found = error.errors(include_url=False, include_input=False)[:MOST_SHOWN]
    for fault in found:
        # A list whose items are all faulty is also reported as too short.
        if fault["type"] == "too_short" and _has_faults_inside(fault, found):
            continue
        yield fault["loc"], f"{capitalized(_wording(fault))}."


def _has_faults_inside(fault: ErrorDetails, found: list[ErrorDetails]) -> bool:
    path = fault["loc"]
    return any(other is not fault and other["loc"][: len(path)] == path for other in found)


def _wording(fault: ErrorDetails) -> str:
    context = fault.get("ctx", {})
    if "a-z" in context.get("pattern", ""):
        return _BAD_KEY
    if fault["type"] in _WORDING:
        return _WORDING[fault["type"]].format(**context)
    return fault["msg"]


def refuse_bloated(document: Any, within: Path = ()) -> None:
    """Refuse what is far larger than any rules, before pydantic spends a kilobyte on each of its faults."""
    waiting = [(within, document)] if isinstance(document, dict | list) else []
    tables = 0
    values = 0
    while waiting:
        path, part = waiting.pop()
        tables += 1
        values += len(part)
        if len(part) > _MOST_IN_ONE_PLACE:
            raise refusal("invalid", _placed(path, f"This has {len(part):,} entries, far more than rules can have."))
        if tables > _MOST_TABLES or values > _MOST_VALUES:
            raise refusal("invalid", _placed(within, "These rules have far more entries than any can have."))
        steps = part.items() if isinstance(part, dict) else enumerate(part)
        waiting += [((*path, step), inner) for step, inner in steps if isinstance(inner, dict | list)]


def validated(model: type[_Model], document: Any, within: Path = ()) -> _Model:
    """`within` is the document's place in a larger one."""
    try:
        return model.model_validate(document)
    except ValidationError as error:
        problems = (Problem("invalid", _placed((*within, *path), fault)) for path, fault in faults(error))
        raise Refusal(*problems) from error


def _placed(path: Path, fault: str) -> str:
    place = " › ".join(f"no. {step + 1}" if isinstance(step, int) else step[:60] for step in path)
    return f"{place}: {fault}" if place else fault
