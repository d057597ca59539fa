"""The chronicle, the feed and link previews."""

import re
from xml.etree import ElementTree

import pytest

from campaigns.actions.battles import setup
from campaigns.actions.history import posts
from campaigns.actions.ledger import corrections, grants
from campaigns.actions.rounds import publishing
from campaigns.actions.seats import players
from tests.cast import Club, outcome, stamp
from tests.reading import html_of, words

ATOM = {"": "http://www.w3.org/2005/Atom"}


def entries(club, query=""):
    html = html_of(club.ann, f"{club.url}chronicle/?{query}")
    return [words(entry) for entry in re.findall(r'<li class="of-.*?>(.*?)<small>', html, flags=re.S)]


def test_a_search_finds_every_word_in_any_case_and_alphabet(club):
    club.seat("Ola", "Łukasz (100%)")
    found = entries(club, "q=BANNER+łUKASZ")
    assert len(found) == 1
    assert found == entries(club, "q=%25") == entries(club, "q=Łukasz+(")
    assert entries(club, "q=Ł.*") == []


def test_filters_narrow_it_by_line_round_and_kind(club):
    club.fight(club.ann, club.bob, outcome(winner=1, fates=("killed", "field")))
    publishing.close_round(by=club.olive, number=1)
    club.fight(club.cat, club.bob)
    assert entries(club, "warlord=5&kind=death") == ["Amaury fell. His heir, Amaury II, takes up the banner."]
    assert entries(club, "warlord=2&round=2") == []
    assert [entry[:22] for entry in entries(club, "warlord=3&round=2&kind=result")] == [
        "Conan defeated Bleddyn",
        "Cat reported Conan aga",
    ]
    assert entries(club, "round=0")[-1] == "Olive founded The Marches."


def test_it_opens_on_highlights_with_everything_one_tap_away(club):
    club.fight(club.ann, club.bob)
    highlights = entries(club)
    assert highlights[0].startswith("Amaury defeated Bleddyn.")
    assert not re.search("sealed|reported|Confirmed|invited", " ".join(highlights))
    assert f'href="{club.url}chronicle/?show=all"' in html_of(club.ann, f"{club.url}chronicle/")
    everything = entries(club, "show=all")
    assert len(everything) == club.campaign.chronicle.count()
    assert everything[0].endswith("Confirmed by Bob.")
    assert entries(club, "fbclid=1") == highlights


def test_a_correction_and_a_forfeit_are_highlights_that_say_what_they_are(club):
    fought = club.fight(club.ann, club.bob).battle
    corrections.amend_result(
        by=club.olive, battle=fought, report=outcome(winner=1), reason="Oops.", version=stamp(fought)
    )
    missed = club.arrange(club.ann, club.bob)
    setup.award_forfeit(by=club.olive, battle=missed, winner=0, reason="Ill.", version=stamp(missed))
    forfeit, correction, *_ = entries(club)
    assert forfeit.startswith("Amaury won by forfeit over Bleddyn")
    assert correction.startswith("Olive corrected the result: Oops. Now: Bleddyn defeated Amaury.")


def test_the_highlights_of_the_first_release_are_found_by_their_kind(club):
    stored = [
        ("result", "Ann reported it."),
        ("result", "A won. A earned 6 honor; B earned 1 honor."),
        ("death", "B fell."),
    ]
    for kind, text in stored:
        club.campaign.chronicle.create(kind=kind, event={"type": "text", "text": text}, at=club.campaign.founded_at)
    assert entries(club)[:2] == [stored[2][1], stored[1][1]]
    assert stored[0][1] not in entries(club)


def test_older_pages_stay_with_highlights_or_with_everything(club):
    for number in range(51):
        posts.post_news(by=club.olive, title="", text=str(number))
    assert 'href="?show=highlights&amp;page=2"' in html_of(club.ann, f"{club.url}chronicle/")
    assert 'href="?page=1&amp;show=all"' in html_of(club.ann, f"{club.url}chronicle/?page=2")
    assert len(entries(club, "show=highlights&page=2")) < len(entries(club, "page=2"))


def test_pages_hold_fifty_entries_and_keep_the_search(club):
    for number in range(55):
        players.rename_seat(by=club.olive, seat=club.cat.seat, name=f"Zed{number}")
    first, second = entries(club, "q=zed"), entries(club, "q=zed&page=2")
    assert (len(first), len(second), len({*first, *second})) == (
        50,
        8,
        58,
    )  # The renamings, and three entries from before them.
    assert 'href="?q=zed&amp;page=2"' in html_of(club.ann, f"{club.url}chronicle/?q=zed")
    assert "does not go back that far" in html_of(club.ann, f"{club.url}chronicle/?page=9")


@pytest.mark.parametrize("query", ["q=%00", f"q={'a' * 101}", "page=-1", f"round={10**30}", "kind=x", "warlord=x"])
def test_a_bad_filter_is_named_and_left_out(club, query):
    assert "was left out of the search" in html_of(club.ann, f"{club.url}chronicle/?{query}")
    assert entries(club, query) == entries(club)


def test_an_organizers_ruling_for_himself_is_marked(club):
    for viewer in (club.olive, club.ann):
        grants.adjust_honor(by=club.olive, seat=viewer.seat, honor=1, reason="Paint.", key=viewer.seat.name)
    assert entries(club, "kind=ruling") == [
        "Olive granted Ann 1 honor: Paint.",
        "Olive granted Olive 1 honor: Paint. Organizer’s own case",
    ]


def test_the_feed_is_atom_with_news_in_full_and_ids_that_last(db):
    club = Club(public=True)
    club.fight(club.seat("Eve", "<b>Guy"), club.bob)

    def items():
        return ElementTree.fromstring(html_of(None, f"{club.url}feed.atom")).findall("entry", ATOM)

    before = items()
    posts.post_news(by=club.olive, title="Snow & ice", text="It is **off**.\x0b\uffff")
    news, result, *rest = items()
    assert [news.findtext(name, None, ATOM) for name in ("title", "summary")] == [
        "Snow & ice",
        "<p>It is <strong>off</strong>.</p>\n",
    ]
    assert result.findtext("summary", None, ATOM).startswith("&lt;b&gt;Guy defeated Bleddyn")
    assert result.find("link", ATOM).get("href") == f"http://testserver{club.url}b/1/"
    ids = [item.findtext("id", None, ATOM) for item in (result, *rest)]
    assert ids == [item.findtext("id", None, ATOM) for item in before]
    assert len(set(ids)) == len(ids)


def test_public_pages_have_a_preview_at_the_sites_address(db, settings):
    settings.SITE_URL = "https://dob.example.org"
    club = Club(public=True)
    club.fight(club.ann, club.bob)
    home, warlord = (
        dict(re.findall(r'property="og:(\w+)"\s+content="(.*?)"', html_of(None, club.url + path)))
        for path in ("", "w/2/")
    )
    assert home["description"].startswith("Amaury leads with 6 honor.")
    assert (home["title"], home["image"]) == ("The Marches", "https://dob.example.org/static/preview.png")
    assert (warlord["title"], warlord["url"]) == ("Amaury", f"https://dob.example.org{club.url}w/2/")
    assert warlord["description"].startswith("A heroic baron of the Feudal French, with 6 honor and 1 victory")


def test_a_private_campaign_offers_no_preview_or_feed(club):
    assert not re.search("og:|feed.atom", html_of(club.ann, club.url))
