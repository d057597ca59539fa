"""Plain text as Discord messages, which show it as it was written and are each short enough."""

import re
import textwrap
from collections.abc import Iterable, Iterator

from campaigns.text.dispatch import chat_length

MOST_CHARACTERS = 2000
# Escaping at most doubles a line, so one of this length always fits.
_LONGEST_LINE = 900
_MARKUP = re.compile(
    r"""
    [\\*_~|`<>\[\]\#/]    # emphasis, spoilers, code, quotes, headings, mentions, links and invitations
    | :(?!\s|$|\d\d\b)    # emoji and addresses, but not a time of day
    | ^[-+]               # lists
    """,
    re.VERBOSE,
)
_NUMBERED = re.compile(r"^(\d+)\.")
_ZERO_WIDTH_SPACE = "\u200b"


def as_messages(heading: str, text: str, link: str = "") -> list[str]:
    """The heading is in bold. `link` comes last, and alone is not escaped."""
    lines = [bold(line) for line in _escaped_lines(" ".join(heading.split()))]
    lines += _escaped_lines(text)
    return _packed([*lines, link])


def _escaped_lines(text: str) -> Iterator[str]:
    for line in text.splitlines():
        for piece in textwrap.wrap(line.strip(), _LONGEST_LINE) or [""]:
            yield escaped(piece)


def bold(line: str) -> str:
    return f"**{line}**"


def escaped(line: str) -> str:
    line = _MARKUP.sub(r"\\\g<0>", line)
    line = _NUMBERED.sub(r"\1\\.", line)
    return line.replace("@", f"@{_ZERO_WIDTH_SPACE}")


def _packed(lines: Iterable[str]) -> list[str]:
    messages = [""]
    for line in lines:
        longer = f"{messages[-1]}\n{line}"
        if chat_length(longer.strip()) <= MOST_CHARACTERS:
            messages[-1] = longer
        else:
            messages.append(line)
    return [message.strip() for message in messages if message.strip()]
