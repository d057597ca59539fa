"""Reading an export, which anyone may have written."""

import json
from itertools import islice
from typing import Any

from campaigns.queries.export.coherence import incoherences
from campaigns.queries.export.format import FORMAT, VERSION, Export
from campaigns.rules.faults import validated
from campaigns.rules.refusal import Problem, Refusal, refusal, refuse_any

MOST_TOLD = 10


def read_export(data: bytes, *, megabytes: int) -> Export:
    """A file whose every value is in bounds and every reference is met. Whether its sums add up is for the audit."""
    if len(data) > megabytes * 1_000_000:
        raise refusal("too-large", f"This file is larger than the limit of {megabytes} MB.", limit=megabytes)
    document = _parsed(data)
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise refusal("not-export", "This is not a campaign exported from dob.")
    if isinstance(version := document.get("version"), int) and version > VERSION:
        message = f"This file is from a newer release of dob: this one reads up to version {VERSION} of the format."
        raise refusal("newer", f"{message} Upgrade the site first.")
    try:
        export = validated(Export, document)
    except Refusal as refused:
        raise Refusal(Problem("damaged", "This file is damaged."), *refused.problems[:MOST_TOLD]) from refused
    refuse_inconsistent(list(islice(incoherences(export), MOST_TOLD)))
    return export


def refuse_inconsistent(causes: list[str]) -> None:
    told = ["This file is inconsistent.", *causes[:MOST_TOLD]] if causes else []
    refuse_any(Problem("inconsistent", cause) for cause in told)


def _parsed(data: bytes) -> Any:
    try:
        document = json.loads(data)
        # JSON can spell half of a character, which nothing can store or show.
        json.dumps(document, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        message = f"This is not an exported campaign, or it is damaged or cut short: its JSON breaks off at {where}."
        raise refusal("not-json", message) from error
    except UnicodeError as error:
        raise refusal(
            "not-text", "This is not an exported campaign, or it is damaged: it is not Unicode text."
        ) from error
    except (ValueError, RecursionError) as error:
        raise refusal("not-json", "This is not an exported campaign: its JSON is too deep or too long.") from error
    return document
