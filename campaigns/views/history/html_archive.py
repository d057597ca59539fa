"""The one-file chronicle, drawn a piece at a time so that it is never whole in memory."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from django.conf import settings
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaigns.models import Campaign
from campaigns.queries.history.html_archive import HtmlArchive

_STYLESHEETS = ("dob.css", "history.css", "prose.css", "archive.css")


def chronicle_pieces(campaign: Campaign) -> Iterator[bytes]:
    book = HtmlArchive(campaign)
    styles = "".join(Path(settings.ASSETS, "static", name).read_text("utf-8") for name in _STYLESHEETS)
    yield _drawn("history/archive/page.html", campaign=campaign, book=book, styles=SafeString(styles))
    for part in (_warlords, _rounds, _news, _rulings, _days):
        yield from part(book)
    yield b"</main>\n</body>\n</html>\n"


def _drawn(template: str, **context: object) -> bytes:
    return render_to_string(template, context).encode()


def _heading(anchor: str, title: str) -> bytes:
    return _drawn("history/archive/page.html#heading", id=anchor, title=title)


def _warlords(book: HtmlArchive) -> Iterator[bytes]:
    if book.annals.table:
        yield _heading("warlords", "The warlords")
    for line in book.lines():
        yield _drawn("history/archive/line.html", campaign=book.campaign, line=line)


def _rounds(book: HtmlArchive) -> Iterator[bytes]:
    for number, chapters in groupby(book.chapters(), lambda chapter: chapter.fight.battle.round.number):
        yield _heading(f"round-{number}", f"Round {number}")
        for chapter in chapters:
            yield _drawn("history/archive/battle.html", campaign=book.campaign, chapter=chapter)


def _news(book: HtmlArchive) -> Iterator[bytes]:
    if book.has_news:
        yield _heading("news", "News")
    for post in book.news():
        yield _drawn("history/archive/page.html#news", campaign=book.campaign, post=post)


def _rulings(book: HtmlArchive) -> Iterator[bytes]:
    if book.has_rulings:
        yield _heading("rulings", "Rulings for the table")
    for ruling in book.rulings():
        yield _drawn("history/archive/page.html#ruling", ruling=ruling)


def _days(book: HtmlArchive) -> Iterator[bytes]:
    yield _heading("annals", "Day by day")
    yield b'<div class="card days">'
    for entries in book.entries():
        yield _drawn("history/entries.html", campaign=book.campaign, entries=entries, home="#")
    yield b"</div>\n"
