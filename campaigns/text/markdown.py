"""What people write, as HTML. Raw HTML stays text, and an image becomes a link, so nothing is fetched or run."""

import re
from functools import cache, lru_cache
from html import escape
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

    from campaigns.text.addresses import AddressFinder

MOST_CHARACTERS = 10_000
# Parsing time grows with these marks, and most of all with brackets. Prose has a few hundred marks and few brackets.
MOST_MARKS = 1500
MOST_BRACKETS = 200
_MARK = re.compile(r"[][\n!#$%&*+/:<=>@\\^_`{}~-]|(?<!\S)\d{1,9}[.)](?!\S)")
# The limit for all the texts of one page together.
_MOST_MARKS_ON_A_PAGE = 10 * MOST_MARKS
# A reference can be used many times, and each use writes out its whole address.
_MOST_LINK_CHARACTERS = 20_000
_SCHEME = re.compile(r"([a-z][a-z0-9+.-]*):", re.IGNORECASE)
_SAFE_SCHEMES = {"http", "https", "mailto", "tel"}
_REL = "nofollow ugc noreferrer"
# Every address has one of these. Most short texts have none, and need not be searched.
_HINT_OF_ADDRESS = re.compile(r"[/@]|www\.", re.IGNORECASE)


@cache
def _parser(*, references: bool = True) -> "MarkdownIt":
    from markdown_it import MarkdownIt  # noqa: PLC0415

    parser = MarkdownIt("commonmark", {"html": False, "breaks": True, "linkify": True})
    parser.linkify = _address_finder()
    parser.validateLink = _is_safe  # type: ignore[method-assign]
    parser.enable(["strikethrough", "linkify"])
    return parser.disable(["image"] if references else ["image", "reference"])


@cache
def _address_finder() -> "AddressFinder":
    from campaigns.text.addresses import AddressFinder  # noqa: PLC0415

    return AddressFinder()


def _is_safe(url: str) -> bool:
    scheme = _SCHEME.match(url.strip())
    return not scheme or scheme[1].lower() in _SAFE_SCHEMES


def with_links(text: str) -> str:
    """Plain text as HTML, in which each address is a link."""
    addresses = _address_finder().match(text) if _HINT_OF_ADDRESS.search(text) else None
    pieces = []
    done = 0
    for address in addresses or []:
        if _is_safe(address.url):
            pieces.append(escape(text[done : address.index]))
            pieces.append(f'<a href="{escape(address.url)}" rel="{_REL}">{escape(address.raw)}</a>')
            done = address.last_index
    return "".join([*pieces, escape(text[done:])])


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
    _shift_headings(tokens, under)
    for token in tokens:
        _mark_links(token.children or [])
    return str(parser.renderer.render(tokens, parser.options, {}))


def _shift_headings(tokens: list["Token"], under: int) -> None:
    """A heading's level becomes `under` plus its depth in the text. An empty heading becomes a paragraph."""
    enclosing: list[str] = []
    for index, token in enumerate(tokens):
        if token.type != "heading_open":
            continue
        opening, inline, closing = tokens[index : index + 3]
        enclosing = [tag for tag in enclosing if tag < opening.tag]
        enclosing.append(opening.tag)
        level = min(under + len(enclosing), 6)
        opening.tag = closing.tag = f"h{level}" if inline.content else "p"


class Page:
    """Renders the many texts of one page. Once they pass the page's limit on marks, the rest are shown as typed."""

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
            token.attrSet("rel", _REL)
            if inline[index + 1].type == "link_close":
                inline.insert(index + 1, token.copy(type="text", nesting=0, content=str(token.attrGet("href"))))
