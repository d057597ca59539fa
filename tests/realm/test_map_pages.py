"""The map's page, a fief's page, and the map on other pages."""

import gzip

import pytest
from django.test import Client

from campaigns.actions.realm.drawing import draw_realm
from campaigns.actions.realm.fiefs import grant_fief, rename_fief
from campaigns.actions.realm.founding import found_realm
from campaigns.actions.rounds.lifecycle import add_round
from campaigns.actions.transaction import writing
from campaigns.models import Enlistment, Faction, Picture, Seat
from campaigns.queries.realm.map import RealmMap
from campaigns.views.history.html_archive import chronicle_pieces
from tests.cast import outcome, signed_in
from tests.realm.cast import give_realm, grid, land_of
from tests.realm.crowd import crowd, fight_over


def next_round(club):
    with writing(club.olive) as act:
        add_round(act)


@pytest.fixture
def raided(club):
    """In round 1 Bob is granted fief 8, and Ann burns it. In round 2 it is granted to Cat."""
    give_realm(club)
    next_round(club)
    grant_fief(by=club.olive, number=8, seat=club.bob.seat, reason="A dowry.")
    club.fight(club.ann, club.bob)
    next_round(club)
    grant_fief(by=club.olive, number=8, seat=club.cat.seat, reason="A sale.")
    return club


def text(club, path, viewer=None):
    return signed_in(viewer or club.ann).get(club.url + path).text


def test_a_past_round_shows_the_realm_as_it_stood(raided):
    held = [RealmMap(raided.campaign, number).holdings[8][:3] for number in range(3)]
    assert held == [(None, False, False), (3, False, True), (4, False, False)]
    page = text(raided, "map/?round=1")
    assert "After round 1" in page
    assert "Amaury burned Fief 8, held by Bleddyn." in page
    assert "(burned)" in page
    assert "(burned)" not in text(raided, "map/")


def test_a_round_that_there_never_was_shows_the_realm_as_it_stands(raided):
    for asked in ("3", "-1", "x", "²", "9" * 5000):
        page = text(raided, f"map/?round={asked}")
        assert "There is no such round" in page
        assert "Now, in round 2" in page


def test_a_past_round_has_the_warlords_and_factions_of_its_time(club):
    give_realm(club)
    club.fight(club.ann, club.bob, outcome(fates=("field", "killed")))
    campaign = club.campaign
    campaign.has_factions = True
    faction = Faction.objects.create(campaign=campaign, number=1, name="York", colour="blue")
    Enlistment.objects.create(campaign=campaign, seat=club.bob.seat, faction=faction, round=1)
    Seat.objects.filter(pk=club.bob.seat.pk).update(faction=faction)
    start, now = RealmMap(campaign, 0), RealmMap(campaign)
    assert (start.holders[3].name, start.factions) == ("Bleddyn", [])
    assert now.holders[3].name == club.warlord(club.bob).name != "Bleddyn"
    assert [(row.banner.name, row.score) for row in now.factions] == [("York", 1)]


def test_a_fief_tells_its_history(raided):
    page = text(raided, "map/8/")
    assert page.index("A sale.") < page.index("Amaury burned Fief 8") < page.index("A dowry.")
    assert f'href="{raided.url}b/1/"' in page
    assert signed_in(raided.ann).get(f"{raided.url}map/21/").status_code == 404
    assert Client().get(f"{raided.url}map/8/").status_code == 404


def test_a_fiefs_name_stays_text_wherever_the_map_is_shown(raided):
    rename_fief(by=raided.olive, number=land_of(raided).castle_of(2), name="<b>Athée & Sons")
    for path in ("map/", "w/2/", f"map/{land_of(raided).castle_of(2)}/"):
        page = text(raided, path)
        assert "&lt;b&gt;Athée &amp; Sons" in page
        assert "<b>Athée" not in page


def test_the_chronicle_in_one_file_has_the_map_and_no_link_out(raided):
    page = b"".join(chronicle_pieces(raided.campaign)).decode()
    assert 'class="realm' in page
    assert "Fief 8" in page
    assert f'href="{raided.url}map' not in page


def test_an_uploaded_picture_is_carried_in_the_chronicle_and_goes_with_its_realm(club):
    picture = Picture.objects.create(campaign=club.campaign, width=5, height=4, size=4, large=b"big", small=b"s")
    with writing(club.olive) as act:
        found_realm(act, grid(), picture=picture)
    assert f"{picture.key}/large.webp" in text(club, "map/")
    assert b"data:image/webp;base64,Ymln" in b"".join(chronicle_pieces(club.campaign))
    give_realm(club)
    assert not Picture.objects.exists()


def test_a_campaign_without_a_map_shows_none(club):
    assert "/map/" not in text(club, "") + text(club, "w/2/")
    assert signed_in(club.ann).get(f"{club.url}map/").url == club.url


def test_the_largest_map_is_light_and_takes_few_queries(club, django_assert_max_num_queries):
    crowd(club)
    draw_realm(by=club.olive, seed=7)
    fight_over(club, rounds=10)
    client = signed_in(club.olive)
    for query in ("", "?round=8"):
        with django_assert_max_num_queries(10):
            page = client.get(f"{club.url}map/{query}", headers={"Accept-Encoding": "gzip"})
        assert len(page.content) <= 60_000
        assert b"Who holds what" in gzip.decompress(page.content)
        assert "Accept-Encoding" in page["Vary"]
