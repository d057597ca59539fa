"""What people write, as HTML. Raw HTML stays text, and an image becomes a link, so nothing is fetched or run."""

from functools import cache, lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

MOST_CHARACTERS = 10_000


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # noqa: PLC0415

    return MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("strikethrough").disable("image")


@lru_cache(maxsize=128)
def to_html(text: str, under: int = 2) -> str:
    """Markdown for a place below a heading of level `under`. Its own headings follow on from that, skipping none."""
    parser, above = _parser(), list[str]()
    tokens = parser.parse(text)
    for index, token in enumerate(tokens):
        if token.type == "heading_open":
            above = [*(tag for tag in above if tag < token.tag), token.tag]
            tag = f"h{min(under + len(above), 6)}" if tokens[index + 1].content else "p"
            token.tag = tokens[index + 2].tag = tag
        _mark_links(token.children or [])
    return str(parser.renderer.render(tokens, parser.options, {}))


def _mark_links(inline: list["Token"]) -> None:
    """The site does not vouch for a link, and one with no words shows its address."""
    for index, token in reversed(list(enumerate(inline))):
        if token.type == "link_open":
            token.attrSet("rel", "nofollow ugc noreferrer")
            if inline[index + 1].type == "link_close":
                inline.insert(index + 1, token.copy(type="text", nesting=0, content=str(token.attrGet("href"))))
