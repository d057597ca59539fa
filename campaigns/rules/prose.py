"""What people write, as HTML. Raw HTML stays text, and an image becomes a link, so nothing is fetched or run."""

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

MOST_CHARACTERS = 10_000


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # noqa: PLC0415

    return MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("strikethrough").disable("image")


def to_html(text: str, under: int = 2) -> str:
    """Markdown for a place below a heading of level `under`. Its own headings follow on from that, skipping none."""
    parser, above = _parser(), list[str]()
    tokens = parser.parse(text)
    for index, token in enumerate(tokens):
        if token.type == "heading_open":
            above = [*(tag for tag in above if tag < token.tag), token.tag]
            tag = f"h{min(under + len(above), 6)}" if tokens[index + 1].content else "p"
            token.tag = tokens[index + 2].tag = tag
        for child in token.children or ():
            if child.type == "link_open":
                child.attrSet("rel", "nofollow ugc noreferrer")
    return str(parser.renderer.render(tokens, parser.options, {}))
