"""The dispatch's page, and the pictures of rounds, battles and warlords."""

import io
import re
import threading
from dataclasses import replace
from math import dist
from xml.etree import ElementTree

import pytest
from django.test import Client
from PIL import Image

from campaigns.actions.realm import own_map
from campaigns.management.demo.season import play_demo
from campaigns.models import Campaign, User, Warlord
from campaigns.pictures.cards import dispatch, lettering
from campaigns.pictures.cards.lettering import Box, Style
from campaigns.pictures.cards.png import card_png, png
from campaigns.queries.dispatch.cards import battle_card, dispatch_card
from campaigns.queries.dispatch.rounds import round_dispatch
from campaigns.queries.realm.own_map import draft_of
from campaigns.rules.realm.placing import Pin
from campaigns.views.dispatch import pictures
from tests.cast import FRENCH_AMBUSH, Club, reloaded, signed_in
from tests.pictures.samples import plain_copies
from tests.realm.cast import give_realm

PICTURES = ("r/1/dispatch.png", "b/1/picture.png", "w/2/picture.png")
LONG_NAME = "Bolesław Wrymouth-Ffoulkes, Margrave of the Uttermost Marche"
STYLE = Style(30, "#000")


def written(svg):
    return [text.text for text in ElementTree.fromstring(svg).iterfind(".//{*}text")]


def opened(content):
    return Image.open(io.BytesIO(content)).convert("RGB")


def test_members_save_the_pictures_of_a_private_campaign_and_outsiders_learn_nothing(club, battle):
    ann = signed_in(club.ann)
    for path in PICTURES:
        picture = ann.get(club.url + path)
        assert opened(picture.content).width >= 1200
        assert picture["Cache-Control"] == "private, no-cache"
        known = {"If-None-Match": picture["ETag"]}
        assert ann.get(club.url + path, headers=known).status_code == 304
        refused = Client().get(club.url + path, headers=known)
        assert refused.status_code == 404
        assert "ETag" not in refused

    for owner in ("b/1/", "w/2/"):
        assert f'href="{club.url}{owner}picture.png" download=' in ann.get(club.url + owner).text
    page = ann.get(f"{club.url}r/1/dispatch/").text
    assert f'href="{club.url}r/1/dispatch.png" download="the-marches-round-1.png"' in page
    assert "Amaury against Bleddyn" in page
    assert "og:image" not in page
    assert Client().get(f"{club.url}r/1/dispatch/").status_code == 404
    for missing in ("r/0/dispatch/", "r/2/dispatch/", "r/2/dispatch.png", "b/9/picture.png", "w/9/picture.png"):
        assert ann.get(club.url + missing).status_code == 404


def test_a_public_link_shows_its_own_picture_whose_address_follows_the_results(db, client):
    club = Club(public=True)
    battle = club.arrange(club.ann, club.bob)

    def image_of(path):
        return re.search(r'og:image" content="http://testserver(.*?)"', client.get(club.url + path).text)[1]

    before = [image_of(path) for path in ("r/1/dispatch/", "b/1/", "w/2/")]
    assert [address.partition("?")[0] for address in before] == [club.url + path for path in PICTURES]
    assert image_of("") == "/static/preview.png"
    unfought = client.get(before[1])
    club.reveal(battle)
    club.report(battle)
    club.confirm(battle)
    assert image_of("b/1/") != before[1]
    assert client.get(before[1], headers={"If-None-Match": unfought["ETag"]}).content not in (b"", unfought.content)


def test_orders_leave_no_trace_in_a_picture(club, battle):
    def cards():
        return battle_card(reloaded(battle)), dispatch_card(club.campaign, 1)

    before = cards()
    club.seal(battle, 0, FRENCH_AMBUSH)
    club.roll(battle, 1)
    assert cards() == before


def test_names_stay_text(club, battle):
    give_realm(club)
    Warlord.objects.filter(name="Amaury").update(name='</text><image href="x"/>&\x0b\ufffe')
    for svg in (battle_card(reloaded(battle)), dispatch_card(club.campaign, 1)):
        assert '</text><image href="x"/>&' in " ".join(written(svg))
        assert ElementTree.fromstring(svg).find(".//{*}image") is None


def test_a_picture_is_drawn_once_and_a_crowd_is_asked_to_wait(club, battle, monkeypatch):
    Campaign.objects.update(name="Drawn once")
    ann = signed_in(club.ann)
    drawn = ann.get(f"{club.url}b/1/picture.png").content
    club.seat("Dan")
    monkeypatch.setattr(pictures, "_places", threading.Semaphore(0))
    assert ann.get(f"{club.url}b/1/picture.png").content == drawn
    waiting = ann.get(f"{club.url}w/1/picture.png")
    assert waiting.status_code == 503
    assert "Retry-After" in waiting


def test_the_demo_with_its_photos_its_map_and_a_crowd(db, client, django_assert_max_num_queries):
    member = User.objects.create(username="alice")
    client.force_login(member)
    campaign = play_demo(players=4, rounds=1, seed=1, founder=member, photos=True)
    places = {(bool(photo.battle_id), bool(photo.warlord_id), photo.is_banner) for photo in campaign.photos.all()}
    assert places == {(True, False, False), (False, True, False), (False, False, True)}
    assert set(campaign.warlords.values_list("pronoun", flat=True)) == {"he", "she", "they"}

    with django_assert_max_num_queries(10):
        client.get(f"/c/{campaign.slug}/r/1/dispatch/")
    with django_assert_max_num_queries(3):
        client.get(f"/c/{campaign.slug}/r/1/dispatch/")
    content = client.get(f"/c/{campaign.slug}/r/1/dispatch.png").content
    assert len(content) < 300_000
    picture = opened(content)
    commonest = [colour for _, colour in sorted(picture.getcolors(2**24), reverse=True)[:10]]
    assert min(dist(colour, (0xA5, 0xC6, 0xC6)) for colour in commonest) < 4, "the sea has its colour from map.css"

    told = round_dispatch(campaign, 1)
    rows = [row._replace(warlord=row.warlord._replace(name=LONG_NAME)) for row in told.table] * 75
    crowded = dispatch.dispatch_svg(replace(told, results=told.results * 75, table=rows))
    assert {"and 138 more", "and 276 more"} <= set(written(crowded))
    assert " ".join(written(crowded)).count(LONG_NAME) >= 24


def test_a_clubs_own_map_is_in_the_picture(club, battle):
    give_realm(club)
    own_map.set_draft_picture(by=club.olive, copies=plain_copies())
    for index, name in enumerate(["おだ & Ash", "Birch", "Cedar", "Dock"]):
        own_map.place_fief(by=club.olive, pin=Pin(name, 20 + 40 * index, 50))
    own_map.use_draft(by=club.olive, version=draft_of(club.campaign).stamp)
    svg = dispatch_card(club.campaign, 1)
    assert "oda & Ash" in " ".join(ElementTree.fromstring(svg).itertext())
    picture = opened(card_png(svg))
    painted = opened(plain_copies().small).getpixel((5, 5))
    assert sum(count for count, colour in picture.getcolors(2**24) if dist(colour, painted) < 4) > 100_000


@pytest.mark.parametrize("text", [LONG_NAME, "W" * 60, "Ярослав Nguyễn " * 20])
def test_a_label_is_drawn_inside_its_box(text):
    shapes = lettering.label(text, STYLE, Box(50, 50, 300, 70))
    drawn = Image.open(
        io.BytesIO(png(f'<svg xmlns="http://www.w3.org/2000/svg" width="500" height="200">{shapes}</svg>'))
    )
    left, top, right, bottom = drawn.getbbox()
    assert 48 <= left < 60
    assert 250 < right <= 352
    assert 48 <= top < bottom <= 122


def test_what_the_font_lacks():
    assert lettering.writable("Ælfþryð 🐉 of\nおだ, Ω ❤️ 𝕲𝖚𝖞 თამარ") == "Ælfþryð of oda, Ω Guy tamar"
