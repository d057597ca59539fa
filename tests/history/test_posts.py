"""Biographies, battle reports and news."""

import re

import pytest

from campaigns.actions.campaign import ending
from campaigns.actions.history import posts
from campaigns.models import Post
from tests.cast import signed_in
from tests.reading import html_of, words


def version(html):
    return dict(re.findall(r'name="(version)" value="(\w+)"', html))


def send(club, viewer, path, **data):
    """Open a form, fill it in and send it."""
    return signed_in(viewer).post(club.url + path, version(html_of(viewer, club.url + path)) | data)


@pytest.fixture
def reported(club):
    club.fight(club.ann, club.bob)
    assert send(club, club.ann, "b/1/story/", title="The ford", text="We *crossed*.").status_code == 302


def test_a_biography_is_markdown_in_which_html_stays_text(club):
    send(club, club.ann, "w/2/biography/", text="**Born** <script>x</script>")
    assert "<strong>Born</strong> &lt;script&gt;x" in html_of(club.bob, f"{club.url}w/2/")


def test_a_preview_saves_nothing(club):
    response = send(club, club.ann, "w/2/biography/", text="**Born**", preview="")
    assert "<strong>Born</strong>" in response.text
    assert club.warlord(club.ann).biography == ""


@pytest.mark.parametrize(("text", "error"), [("a" * 10_001, "at most 10000"), ("a\0", "Null"), (" ", "required")])
def test_bad_text_is_refused_and_what_was_typed_is_kept(club, text, error):
    response = send(club, club.olive, "news/new/", title="Kept", text=text)
    assert error in response.text
    assert 'value="Kept"' in response.text
    assert not Post.objects.exists()


def test_a_stale_tab_is_warned_before_it_replaces_a_newer_text(club):
    url, client = f"{club.url}w/2/biography/", signed_in(club.ann)
    stale = version(html_of(club.ann, url))
    send(club, club.ann, "w/2/biography/", text="Newer")
    warned = client.post(url, stale | {"text": "Older"}).text
    assert "was changed after you opened" in warned
    assert ("Older" in warned, club.warlord(club.ann).biography) == (True, "Newer")
    client.post(url, version(warned) | {"text": "Older"})
    assert club.warlord(club.ann).biography == "Older"


def test_news_heads_the_campaign_and_pressing_twice_posts_once(club):
    html_of(club.ann, club.url)
    for _ in range(2):
        send(club, club.olive, "news/new/", title="Snow", text="Thursday is off.")
    text = words(html_of(club.ann, club.url))
    assert text.index("Thursday is off.") < text.index("Standings")
    assert Post.objects.count() == 1


def test_a_report_shows_on_the_battle_and_on_its_warlord_and_can_be_edited(club, reported):
    send(club, club.ann, "posts/1/edit/", title="The ford", text="We *swam*.")
    for path in ("b/1/", "w/2/"):
        assert "<em>swam</em>" in html_of(club.cat, club.url + path)
    offered = ["story/" in html_of(viewer, f"{club.url}b/1/") for viewer in (club.ann, club.bob, club.cat)]
    assert offered == [False, True, False]
    assert "You have written a report" in signed_in(club.ann).post(f"{club.url}b/1/story/", {"text": "Again"}).text


def test_a_battle_cannot_be_told_before_the_reveal(club, battle):
    answer = signed_in(club.ann).post(f"{club.url}b/1/story/", {"text": "Soon"})
    assert "once the armies are revealed" in answer.text


def test_no_one_writes_or_removes_what_is_not_his(club, reported):
    others = ("news/new/", "b/1/story/", "posts/1/edit/", "posts/1/remove/", "w/2/biography/", "w/2/biography/remove/")
    tries = [*((club.cat, path) for path in others), (club.olive, "posts/1/edit/"), (club.olive, "w/2/biography/")]
    assert {signed_in(viewer).post(club.url + path, {"text": "x"}).status_code for viewer, path in tries} == {403}


def test_an_organizer_removes_any_text_with_a_reason_and_no_trace_of_it_is_left(club, reported):
    send(club, club.ann, "w/2/biography/", text="Born at the ford")
    for path in ("posts/1/remove/", "w/2/biography/remove/"):
        assert "required" in send(club, club.olive, path).text
        assert send(club, club.olive, path, reason="Rude").status_code == 302
    text = words("".join(html_of(club.bob, club.url + path) for path in ("", "b/1/", "w/2/", "chronicle/")))
    assert "Olive removed Ann’s report of Amaury against Bleddyn: Rude." in text
    assert "Olive removed the biography of Amaury: Rude." in text
    assert not re.search(r"\bford|crossed", text)


def test_an_author_withdraws_his_own_report(club, reported):
    send(club, club.ann, "posts/1/remove/")
    assert not Post.objects.exists()
    assert signed_in(club.ann).get(f"{club.url}posts/1/edit/").status_code == 404


def test_writing_outlasts_the_campaign_until_it_is_archived(club):
    ending.end_campaign(by=club.olive)
    posts.post_news(by=club.olive, title="", text="Thank you all.")
    ending.archive_campaign(by=club.olive)
    assert "archived" in signed_in(club.olive).post(f"{club.url}news/new/", {"text": "More"}).text
    assert "Thank you all." in html_of(club.ann, f"{club.url}news/")
    assert Post.objects.count() == 1
