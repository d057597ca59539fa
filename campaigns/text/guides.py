"""A page of docs/ as HTML for the site. Its links and anchors work here as they do beside the source."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

if TYPE_CHECKING:
    from markdown_it.token import Token

# A table with a longer cell, or more columns, does not fit a phone, which shows each of its rows as a card.
_LONGEST_SHORT_CELL = 40
_MOST_COLUMNS_ON_A_PHONE = 4


@dataclass(frozen=True)
class GuideSection:
    title: str
    anchor: str


@dataclass(frozen=True)
class Guide:
    title: str
    sections: tuple[GuideSection, ...]
    # Everything below the title.
    html: str


def to_guide(source: str, addresses: Mapping[str, str]) -> Guide:
    """`source` begins with its title. `addresses` says where the site shows each file that it may link to."""
    from markdown_it import MarkdownIt  # noqa: PLC0415

    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    parser.add_render_rule("table_open", _open_table)
    parser.add_render_rule("table_close", _close_table)
    _, title, _, *body = parser.parse(source)
    sections = _anchor_headings(body)
    _label_tables(body)
    for token in body:
        _point_links(token.children or [], addresses)
    return Guide(title=_words(title), sections=sections, html=parser.renderer.render(body, parser.options, {}))


def _words(inline: "Token") -> str:
    return "".join(child.content for child in inline.children or [])


def _anchor_headings(tokens: list["Token"]) -> tuple[GuideSection, ...]:
    """Gives each heading the anchor that GitHub would, and returns those of the second level."""
    sections = []
    uses: Counter[str] = Counter()
    for heading, inline in pairwise(tokens):
        if heading.type != "heading_open":
            continue
        title = _words(inline)
        slug = re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")
        anchor = f"{slug}-{uses[slug]}" if uses[slug] else slug
        uses[slug] += 1
        heading.attrSet("id", anchor)
        if heading.tag == "h2":
            sections.append(GuideSection(title, anchor))
    return tuple(sections)


def _label_tables(tokens: list["Token"]) -> None:
    starts = [index for index, token in enumerate(tokens) if token.type == "table_open"]
    ends = [index for index, token in enumerate(tokens) if token.type == "table_close"]
    for start, end in zip(starts, ends, strict=True):
        _label_table(tokens[start:end])


def _label_table(table: list["Token"]) -> None:
    """Each cell carries its column's name, for a screen too narrow for the row of headings."""
    columns = [_words(inline) for cell, inline in pairwise(table) if cell.type == "th_open"]
    cells = [(cell, _words(inline)) for cell, inline in pairwise(table) if cell.type == "td_open"]
    for index, (cell, _) in enumerate(cells):
        cell.attrSet("data-column", columns[index % len(columns)])
    for token in table:
        # Markdown aligns a column by an inline style, which the content security policy forbids.
        token.attrs.pop("style", None)
    table[0].meta["kind"] = _table_kind(columns, [words for _, words in cells])


def _table_kind(columns: list[str], cells: list[str]) -> str:
    if any(len(words) > _LONGEST_SHORT_CELL for words in cells):
        return "stacked"
    return "stacked of-figures" if len(columns) > _MOST_COLUMNS_ON_A_PHONE else "brief"


def _open_table(renderer: object, tokens: list["Token"], index: int, *_: object) -> str:
    kind = tokens[index].meta["kind"]
    return f'<div class="scroll" tabindex="0" role="group" aria-label="Table"><table class="{kind}">\n'


def _close_table(*_: object) -> str:
    return "</table></div>\n"


def _point_links(inline: list["Token"], addresses: Mapping[str, str]) -> None:
    """A link to a file that the site does not show, such as source code, is left as its words."""
    openings = [token for token in inline if token.type == "link_open"]
    closings = [token for token in inline if token.type == "link_close"]
    for opening, closing in zip(openings, closings, strict=True):
        target = urlsplit(str(opening.attrGet("href")))
        if target.scheme or not target.path:
            continue
        if target.path in addresses:
            opening.attrSet("href", target._replace(path=addresses[target.path]).geturl())
        else:
            opening.hidden = closing.hidden = True
