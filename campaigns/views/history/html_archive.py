"""The one-file chronicle, drawn a piece at a time so that it is never whole in memory."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from django.conf import settings
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaigns.models import Campaign
from campaigns.queries.history.archived_photos import data_url
from campaigns.queries.history.html_archive import ArchivedBattle, HtmlArchive
from campaigns.queries.photos import ShownPhoto
from campaigns.views.history import archive_rows

_STYLESHEETS = ("dob.css", "history.css", "prose.css", "map.css", "realm.css", "archive.css")


def chronicle_pieces(campaign: Campaign) -> Iterator[bytes]:
    archive = HtmlArchive(campaign)
    styles = "".join(Path(settings.ASSETS, "static", "styles", name).read_text("utf-8") for name in _STYLESHEETS)
    yield _drawn("history/archive/page.html", campaign=campaign, archive=archive, styles=SafeString(styles))
    for part in (_warlords, _rounds, _other_photos, _news, _rulings, _days):
        yield from part(archive)
    yield b"</main>\n</body>\n</html>\n"


def _drawn(template: str, **context: object) -> bytes:
    return render_to_string(template, context).encode()


def _heading(anchor: str, title: str) -> bytes:
    return _drawn("history/archive/heading.html", id=anchor, title=title)


def _warlords(archive: HtmlArchive) -> Iterator[bytes]:
    if archive.overview.table:
        yield _heading("warlords", "The warlords")
    for line in archive.lines():
        rows = archive_rows.ledger_rows(line)
        yield _drawn("history/archive/line.html", campaign=archive.campaign, line=line, ledger_rows=rows)
        numbers = [each.profile.warlord.number for each in line.warlords]
        yield from _photos(archive, archive.photos.of_warlords(numbers))


def _rounds(archive: HtmlArchive) -> Iterator[bytes]:
    by_round = groupby(archive.battles(), lambda archived: archived.fight.battle.round)
    for round_, battles in by_round:
        yield _heading(f"round-{round_.number}", round_.title)
        for archived in battles:
            yield _chapter(archive.campaign, archived)
            yield from _photos(archive, archive.photos.of_battle(archived.fight.battle.number))


def _chapter(campaign: Campaign, archived: ArchivedBattle) -> bytes:
    battle = archived.fight.battle
    scenario = render_to_string("scenarios/in_brief.html", {"battle": battle}) if battle.scenario else ""
    reports = (
        render_to_string("history/archive/reports.html", {"reports": archived.reports}) if archived.reports else ""
    )
    return archive_rows.chapter(campaign, archived, scenario, reports).encode()


def _other_photos(archive: HtmlArchive) -> Iterator[bytes]:
    if archive.photos.others:
        yield _heading("photos", "More photos")
    yield from _photos(archive, archive.photos.others)


def _photos(archive: HtmlArchive, photos: list[ShownPhoto]) -> Iterator[bytes]:
    """Each is a piece of its own, since one battle may have all that the quota allows."""
    if not photos:
        return
    yield b'<div class="card plates">'
    for photo in photos:
        address = SafeString(data_url(archive.campaign, photo.key))
        yield _drawn("history/archive/photo.html", photo=photo, address=address)
    yield b"</div>\n"


def _news(archive: HtmlArchive) -> Iterator[bytes]:
    if archive.has_news:
        yield _heading("news", "News")
    for post in archive.news():
        yield _drawn("history/archive/news.html", campaign=archive.campaign, post=post)


def _rulings(archive: HtmlArchive) -> Iterator[bytes]:
    if archive.has_rulings:
        yield _heading("rulings", "Rulings for the table")
    for ruling in archive.rulings():
        yield _drawn("history/archive/ruling.html", ruling=ruling)


def _days(archive: HtmlArchive) -> Iterator[bytes]:
    yield _heading("annals", "Day by day")
    yield b'<div class="card days">'
    for entries in archive.entries():
        yield archive_rows.days(archive.campaign, entries).encode()
    yield b"</div>\n"
