import gc
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import islice

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection

from campaigns.actions.history import posts
from campaigns.models import Participant
from campaigns.queries import bulk
from campaigns.queries.history import html_archive
from campaigns.queries.transfer import writing
from campaigns.queries.transfer.spreadsheets import battle_rows
from campaigns.views.history.html_archive import chronicle_pieces
from campaigns.views.transfer import files, long_work
from tests.cast import signed_in
from tests.limits.extremes import EXPORT
from tests.limits.long_campaign import long_export
from tests.transfer.seasons import eventful, imported

FILES = ["chronicle.html", "battles.csv", "ledger.csv", "campaign.json"]


def small_batches(monkeypatch, size):
    for module in (bulk, html_archive, writing):
        monkeypatch.setattr(module, "BATCH", size)


def test_a_file_is_the_same_in_any_batches_and_from_the_disk(db, monkeypatch):
    season = eventful()
    client = signed_in(season.olive)

    def downloads():
        responses = [client.get(f"{season.url}downloads/{name}") for name in FILES]
        bodies = [re.sub(rb"</?ol[^>]*>", b"", b"".join(response)) for response in responses]
        names = [response["Content-Disposition"] for response in responses]
        return {response.streaming for response in responses}, [file.split() for file in bodies], names

    streamed, *whole = downloads()
    assert streamed == {False}
    small_batches(monkeypatch, 2)
    monkeypatch.setattr(files, "_SMALL_BYTES", 100)
    assert downloads() == ({True}, *whole)


def test_a_download_keeps_only_a_batch_of_battles_in_memory(db, monkeypatch):
    small_batches(monkeypatch, 4)
    campaign = imported(long_export(players=8, rounds=10)).campaign

    def participants_in_memory():
        gc.collect()
        return sum(type(thing) is Participant for thing in gc.get_objects())

    for pieces in (chronicle_pieces, battle_rows, writing.export_pieces):
        before = participants_in_memory()
        held = [participants_in_memory() - before for _ in islice(pieces(campaign), 20, 81, 20)]
        assert 0 < max(held) <= 2 * (4 + 4), pieces


def test_a_download_is_of_one_instant_and_holds_up_no_writer(transactional_db, club, monkeypatch):
    lines = html_archive.HtmlArchive.lines

    def post():
        posts.post_news(by=club.olive, title="", text="Meanwhile")
        connection.close()

    def after_a_write(book):
        with ThreadPoolExecutor() as pool:
            pool.submit(post).result(timeout=20)
        return lines(book)

    monkeypatch.setattr(html_archive.HtmlArchive, "lines", after_a_write)
    page = signed_in(club.ann).get(f"{club.url}downloads/chronicle.html").text
    assert "founded The Marches" in page
    assert "Meanwhile" not in page
    assert "posted news" not in page
    assert club.campaign.posts.get().text == "Meanwhile"


@pytest.fixture
def busy(monkeypatch):
    """One large file is being made, and no place is left to wait in."""
    monkeypatch.setattr(long_work, "_places", threading.BoundedSemaphore(1))
    with ExitStack() as stack:
        stack.enter_context(long_work.in_turn())
        yield stack


def test_a_small_download_needs_no_turn_and_a_large_one_comes_back_for_its_own(club, busy, monkeypatch):
    client = signed_in(club.ann)
    url = f"{club.url}downloads/chronicle.html"
    assert client.get(url).status_code == 200
    monkeypatch.setattr(files, "_SMALL_ENTRIES", 1)
    waiting = client.get(url)
    assert (waiting.status_code, waiting["Refresh"]) == (503, "10")
    assert "yours will begin by itself" in waiting.text
    busy.close()
    assert client.get(url).status_code == 200


def test_biographies_make_a_download_large_as_posts_do(club, busy, monkeypatch):
    monkeypatch.setattr(files, "_SMALL_TEXTS", 2)
    client = signed_in(club.ann)
    url = f"{club.url}downloads/chronicle.html"
    assert client.get(url).status_code == 200
    club.campaign.warlords.update(biography="Born.")
    assert client.get(url).status_code == 503


def test_a_large_import_is_told_that_the_site_is_busy(club, busy):
    file = SimpleUploadedFile("c.json", EXPORT + b" " * 1_000_000)
    assert "busy with other large files" in signed_in(club.ann).post("/import/", {"file": file}).text
