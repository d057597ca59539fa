"""A lent phone opens whatever its pages offer."""

import re
from html import unescape
from urllib.parse import urljoin, urlsplit

from django.urls import resolve

from campaigns.actions import photos
from campaigns.actions.battles import shared_phone
from campaigns.actions.history import posts
from tests.battles.test_shared_phone import PIN, Phone
from tests.cast import Club
from tests.pictures.samples import plain_copies
from tests.realm.cast import give_realm

_OFFERED = re.compile(r'(?:href|src)="(?!https?:|/static/|data:)([^"]+)"')


def shut_to(phone):
    """The addresses that are offered and then refused. It reads one page of each route."""
    addresses = [phone.url, "/take-back/"]
    routes = set()
    shut = []
    for address in addresses:
        route = resolve(urlsplit(address).path).url_name
        if route in routes:
            continue
        routes.add(route)
        response = phone.client.get(address, follow=True)
        if ("/take-back/", 302) in response.redirect_chain:
            shut.append(address)
        elif response["Content-Type"].startswith("text/html"):
            addresses += [urljoin(address, unescape(link)) for link in _OFFERED.findall(response.text)]
    return shut


def test_from_the_guests_orders_to_the_finished_story(db):
    club = Club(has_map=True)
    give_realm(club)
    shared_phone.set_pin(by=club.cat, pin=PIN)
    battle = club.arrange(club.ann, club.cat)
    phone = Phone(club, club.ann)
    phone.press("start")
    phone.seal(0)
    phone.lend()
    phone.press("take", pin=PIN)
    phone.roll(1)
    assert shut_to(phone) == []

    assert "The seals are broken" in phone.seal(1)
    photos.add_photo(by=club.ann, copies=plain_copies(), caption="The charge", of=battle)
    posts.write_report(by=club.ann, battle=battle, title="", text="A close thing.")
    club.report(battle)
    assert shut_to(phone) == []

    club.confirm(battle)
    assert "The spoils" in phone.open()
    assert shut_to(phone) == []
