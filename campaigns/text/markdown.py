"""What people write, as HTML. Raw HTML stays text, and an image becomes a link, so nothing is fetched or run."""

import re
from functools import cache, lru_cache
from html import escape
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

MOST_CHARACTERS = 10_000
MOST_RULING_CHARACTERS = 2000
MOST_RULINGS = 100
MOST_REASON_CHARACTERS = 300
# The parser's time goes on these marks, and most of all on brackets. Prose has a few hundred, and a few dozen.
MOST_MARKS = 1500
MOST_BRACKETS = 200
_MARK = re.compile(r"[][\n!#$%&*+:<=>@\\^_`{}~-]|(?<!\S)\d{1,9}[.)](?!\S)")
# What one page of many texts may spend on them.
_MOST_MARKS_ON_A_PAGE = 10 * MOST_MARKS
# A reference can be used many times, and each use writes out its whole address.
_MOST_LINK_CHARACTERS = 20_000


@cache
def _parser(*, references: bool = True) -> "MarkdownIt":
    from markdown_it import MarkdownIt  # noqa: PLC0415

    parser = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("strikethrough")
    return parser.disable(["image"] if references else ["image", "reference"])


@lru_cache(maxsize=128)
def to_html(text: str, under: int = 2) -> str:
    """Markdown for a place below a heading of level `under`. Its own headings follow on from that, skipping none.

    What would be slow to draw, or far longer than it was written, is shown as it was typed.
    """
    if text.count("[") > MOST_BRACKETS or len(_MARK.findall(text)) > MOST_MARKS:
        return _as_typed(text)
    parser = _parser()
    tokens = parser.parse(text)
    if _link_characters(tokens) > _MOST_LINK_CHARACTERS:
        tokens = _parser(references=False).parse(text)
    above: list[str] = []
    for index, token in enumerate(tokens):
        if token.type == "heading_open":
            above = [*(tag for tag in above if tag < token.tag), token.tag]
            tag = f"h{min(under + len(above), 6)}" if tokens[index + 1].content else "p"
            token.tag = tokens[index + 2].tag = tag
        _mark_links(token.children or [])
    return str(parser.renderer.render(tokens, parser.options, {}))


class Page:
    """Draws the many texts of one page. Once they have had their share of time, the rest are shown as typed."""

    def __init__(self) -> None:
        self._marks_left = _MOST_MARKS_ON_A_PAGE

    def to_html(self, text: str, under: int = 2) -> str:
        if self._marks_left > 0:
            self._marks_left -= len(_MARK.findall(text))
            return to_html(text, under)
        return _as_typed(text)


def _as_typed(text: str) -> str:
    lines = escape(text).split("\n")
    return "<p>" + "<br />".join(lines) + "</p>\n"


def _link_characters(tokens: list["Token"]) -> int:
    inline = (child for token in tokens for child in token.children or [])
    return sum(len(str(value)) for token in inline for value in token.attrs.values())


def _mark_links(inline: list["Token"]) -> None:
    """The site does not vouch for a link, and one with no words shows its address."""
    for index, token in reversed(list(enumerate(inline))):
        if token.type == "link_open":
            token.attrSet("rel", "nofollow ugc noreferrer")
            if inline[index + 1].type == "link_close":
                inline.insert(index + 1, token.copy(type="text", nesting=0, content=str(token.attrGet("href"))))
