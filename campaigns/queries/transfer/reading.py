"""Reading an export, which anyone may have written."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any, get_args, get_origin

from campaigns.queries.transfer.coherence import incoherences
from campaigns.queries.transfer.format import FORMAT, VERSION, Export, RulesRow
from campaigns.queries.transfer.parsing import parsed
from campaigns.rules.refusal import Problem, Refusal, refusal, refuse_any
from campaigns.rules.rulebooks.validation import refuse_bloated, validated
from campaigns.text.limits import MOST_RULINGS

MOST_TOLD = 10
# The lists of an export, each with the shape of its rows.
TABLES = {
    name: get_args(field.annotation)[0]
    for name, field in Export.model_fields.items()
    if get_origin(field.annotation) is list
}
# Its players each write one, and so may whoever has stood in for the house.
_MOST_REPORTS_OF_A_BATTLE = 10


def read_export(data: bytes, *, megabytes: int) -> Export:
    """A file whose every value is in bounds and every reference is met. Whether its sums add up is for the audit."""
    refuse_too_large(len(data), megabytes)
    document = parsed(data, most_bytes=megabytes * 1_000_000)
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise refusal("not-export", "This is not a campaign exported from dob.")
    if isinstance(version := document.get("version"), int) and version > VERSION:
        message = f"This file is from a newer release of dob: this one reads up to version {VERSION} of the format."
        raise refusal("newer", f"{message} Upgrade the site first.")
    try:
        _validate_rows(document)
        export = validated(Export, document)
    except Refusal as refused:
        raise Refusal(Problem("damaged", "This file is damaged."), *refused.problems[:MOST_TOLD]) from refused
    refuse_inconsistent(list(islice(incoherences(export), MOST_TOLD)))
    refuse_inconsistent(list(islice(_excesses(export), MOST_TOLD)))
    return export


def refuse_too_large(size: int, megabytes: int) -> None:
    if size > megabytes * 1_000_000:
        message = f"This campaign is larger than the limit of {megabytes} MB, not counting its pictures."
        raise refusal("too-large", message, limit=megabytes)


def refuse_inconsistent(causes: list[str]) -> None:
    told = ["This file is inconsistent.", *causes[:MOST_TOLD]] if causes else []
    refuse_any(Problem("inconsistent", cause) for cause in told)


def _validate_rows(document: dict[str, Any]) -> None:
    """One at a time and in place, so that no row is held twice, other threads get a turn, and a fault ends it."""
    for name, shape in TABLES.items():
        rows = document.get(name)
        if not isinstance(rows, list):
            continue
        for index, row in enumerate(rows):
            if shape is RulesRow:
                refuse_bloated(row, (name, index))
            rows[index] = validated(shape, row, (name, index))


def _excesses(export: Export) -> Iterator[str]:
    """More on one page than play could have put there."""
    if len(export.rulings) > MOST_RULINGS:
        yield f"It has {len(export.rulings)} table rulings; the limit is {MOST_RULINGS}."
    for battle, count in Counter(post.battle for post in export.posts if post.battle).items():
        if count > _MOST_REPORTS_OF_A_BATTLE:
            yield f"Battle {battle} has {count} reports, more than its players could have written."
