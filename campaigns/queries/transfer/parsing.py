"""Bytes as JSON, without spending more on a file than a real export of the largest size would take."""

import json
import re
from typing import Any

from campaigns.rules.refusal import Refusal, refusal

# A real export has at most an object or a list to every 75 bytes, and a value to every 12.
_BYTES_TO_A_CONTAINER = 70
_BYTES_TO_A_VALUE = 10
_MOST_KEYS = 250
_STRING_OR_MARK = re.compile(r'"(?:[^"\\]++|\\.)*+"?|(?P<container>[\[{])|(?P<comma>,)', re.DOTALL)
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


def parsed(data: bytes, *, most_bytes: int) -> Any:
    try:
        text = data.decode(json.detect_encoding(data))
        _refuse_crowded(text, most_bytes)
        document = json.loads(text, object_hook=_narrow)
        # JSON can spell half of a character, which nothing can store or show.
        if _SURROGATE.search(text):
            for piece in json.JSONEncoder(ensure_ascii=False).iterencode(document):
                piece.encode()
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        message = f"This is not an exported campaign, or it is damaged or cut short: its JSON breaks off at {where}."
        raise refusal("not-json", message) from error
    except UnicodeError as error:
        message = "This is not an exported campaign, or it is damaged: it is not Unicode text."
        raise refusal("not-text", message) from error
    except (ValueError, RecursionError) as error:
        raise _bloated() from error
    return document


def _refuse_crowded(text: str, most_bytes: int) -> None:
    containers_left = most_bytes // _BYTES_TO_A_CONTAINER
    values_left = most_bytes // _BYTES_TO_A_VALUE
    if text.count("[") + text.count("{") <= containers_left and text.count(",") <= values_left:
        return
    # Those quick counts took in what people wrote, which can be anything.
    for found in _STRING_OR_MARK.finditer(text):
        if found["container"]:
            containers_left -= 1
        elif found["comma"]:
            values_left -= 1
        if containers_left < 0 or values_left < 0:
            raise _bloated()


def _narrow(row: dict[str, Any]) -> dict[str, Any]:
    if len(row) > _MOST_KEYS:
        raise _bloated()
    return row


def _bloated() -> Refusal:
    return refusal("not-json", "This is not an exported campaign: its JSON is too deep, or has far too many entries.")
