"""How the Atom feed follows what people write."""

from datetime import UTC, datetime, timedelta
from xml.etree import ElementTree

import pytest

from campaigns import ambient
from campaigns.actions.history import posts
from campaigns.models import Post, Warlord
from campaigns.queries.history.chronicle import PAGE
from tests.cast import Club

ATOM = {"": "http://www.w3.org/2005/Atom"}
START = datetime(2027, 3, 1, 19, tzinfo=UTC)


@pytest.fixture
def clock():
    with ambient.scripted(1, START) as script:
        yield script


@pytest.fixture
def club(db, clock):
    return Club(public=True)


def entries(client, club):
    feed = ElementTree.fromstring(client.get(f"{club.url}feed.atom").text)
    names = ("id", "title", "summary", "published", "updated")
    found = [{name: entry.findtext(name, None, ATOM) for name in names} for entry in feed.findall("entry", ATOM)]
    assert feed.findtext("updated", None, ATOM) == found[0]["updated"]
    return found


def write_life(club, text):
    warlord = club.warlord(club.ann)
    posts.write_biography(by=club.ann, warlord=warlord, text=text, version=posts.version_of(warlord.biography))


def test_an_edit_moves_updated_and_brings_an_old_post_back_under_its_id(club, clock, client):
    clock.now += timedelta(days=1)
    posts.post_news(by=club.olive, title="Snow", text="It is off.")
    before = entries(client, club)[0]
    clock.now += timedelta(days=1)
    for number in range(PAGE):
        posts.post_news(by=club.olive, title="Later", text=f"News {number}.")
    clock.now += timedelta(days=1)
    version = posts.version_of("It is off.", "Snow")
    posts.edit_post(by=club.olive, post=Post.objects.get(number=1), title="Snow", text="It is on.", version=version)
    assert entries(client, club)[0] == before | {"summary": "<p>It is on.</p>\n", "updated": clock.now.isoformat()}


def test_a_biography_appears_follows_its_edits_and_goes_when_removed(club, clock, client):
    clock.now += timedelta(days=1)
    write_life(club, "Born **late**.")
    first = entries(client, club)[0]
    assert (first["title"], first["summary"]) == ("The life of Amaury", "<p>Born <strong>late</strong>.</p>\n")
    clock.now += timedelta(days=1)
    write_life(club, "Born early.")
    assert entries(client, club)[0] == first | {"summary": "<p>Born early.</p>\n", "updated": clock.now.isoformat()}
    write_life(club, "")
    assert first["id"] not in [entry["id"] for entry in entries(client, club)]


def test_a_biography_of_the_first_release_is_dated_by_the_chronicle(club, clock, client):
    clock.now += timedelta(days=1)
    write_life(club, "Born late.")
    dated = entries(client, club)
    Warlord.objects.update(biography_at=None)
    assert entries(client, club) == dated
