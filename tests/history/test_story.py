"""A finished battle's page, and the photos of the one-file chronicle."""

import re
from base64 import b64encode

from campaigns.actions import photos
from campaigns.actions.history import posts
from campaigns.actions.ledger import grants
from campaigns.views.history.html_archive import chronicle_pieces
from tests.cast import FRENCH_AMBUSH, outcome
from tests.pictures.samples import plain_copies
from tests.reading import html_of, words


def test_a_finished_battle_tells_its_story_before_its_honor_and_armies(club):
    club.campaign.warlords.filter(name="Amaury").update(pronoun="she")
    battle = club.fight(club.ann, club.bob, outcome(deeds=({"knights": 1}, {}))).battle
    posts.write_report(by=club.bob, battle=battle, title="", text="More at www.example.org")
    photos.add_photo(by=club.ann, copies=plain_copies(), caption="The charge", of=battle)
    html = html_of(club.cat, battle.get_absolute_url())
    parts = ("Heroic Baroness", "The Baroness broke", "As Bob tells it", "The charge", "The honor earned", "The armies")
    places = [words(html).index(part) for part in parts]
    assert places == sorted(places)
    assert '<a href="http://www.example.org" rel="nofollow' in html
    assert f"Amaury against Bleddyn. Amaury won.\nhttp://testserver{club.url}b/1/" in html


def test_a_shared_army_is_the_same_for_its_owner_as_for_anyone(club):
    battle = club.arrange(club.ann, club.bob)
    club.reveal(battle, FRENCH_AMBUSH)
    own, other = (
        re.findall(r"The army of Amaury\n[^<]*", html_of(viewer, battle.get_absolute_url()))
        for viewer in (club.ann, club.cat)
    )
    assert own == other
    assert re.search(r"Feudal French, \w+, .* AP\n\d+ × ", own[0])


def test_the_one_file_chronicle_carries_each_photo_once_in_its_place_and_a_piece_of_its_own(club):
    battle = club.fight(club.ann, club.bob).battle
    copies = plain_copies()
    photos.add_photo(by=club.olive, copies=copies, caption="Our flag", as_banner=True)
    for caption, subject in (("Painted", club.warlord(club.ann)), ("<The charge>", battle), ("Club night", None)):
        photos.add_photo(by=club.ann, copies=copies, caption=caption, of=subject)
    pieces = list(chronicle_pieces(club.campaign))
    assert [count for piece in pieces if (count := piece.count(b64encode(copies.large)))] == [1, 1, 1, 1]
    html = b"".join(pieces).decode()
    parts = ("Our flag", 'id="w/2/"', "Painted", 'id="b/1/"', "&lt;The charge&gt;", 'id="photos"', "Club night")
    places = [html.index(part) for part in parts]
    assert places == sorted(places)


def test_whatever_was_typed_stays_text_in_the_one_file_chronicle(club):
    eve = club.seat("<u>Eve", "<u>Guy")
    battle = club.fight(eve, club.bob).battle
    club.campaign.battles.update(given_name="<u>Ely")
    posts.write_report(by=eve, battle=battle, title="<u>Title", text="<u>Text")
    grants.adjust_honor(by=club.olive, seat=eve.seat, honor=1, reason="<u>Paint", key="paint")
    html = b"".join(chronicle_pieces(club.campaign)).decode()
    assert "<u>" not in html
    assert set(re.findall(r"&lt;u&gt;(\w+)", html)) == {"Eve", "Guy", "Ely", "Title", "Text", "Paint"}


def test_a_warlords_page_tells_his_own_players_story_and_not_his_enemys(club):
    battle = club.fight(club.ann, club.bob).battle
    posts.write_report(by=club.bob, battle=battle, title="The ford", text="We were robbed.")
    anns, bobs = (words(html_of(club.cat, club.warlord(each).get_absolute_url())) for each in (club.ann, club.bob))
    assert "The ford We were robbed." in bobs
    assert "robbed" not in anns
    assert "own story" not in anns
