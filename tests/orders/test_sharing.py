"""An army as text, for its owner to share."""

import re
from html import unescape

import pytest

from campaigns.rules.orders.army import Hidden, Orders
from campaigns.text.armies import army_text
from tests.cast import FRENCH_AMBUSH, signed_in

pytestmark = pytest.mark.django_db


def shared(response):
    """What each Share and Copy box on the page holds."""
    boxes = re.findall(r'data-share>.*?(?:<input[^>]* value="(.*?)"|<textarea[^>]*>(.*?)<)', response.text, re.DOTALL)
    return [unescape(link or text) for link, text in boxes]


def test_the_text_lists_the_troops_and_leaves_the_ambushes_out(rules):
    orders = Orders("raid", {"knights": 4, "spearmen": 2, "archers": 0}, {"knights": 2}, (Hidden("spearmen", 2),))
    assert army_text(rules, rules.domain("feudal-french"), orders, "Matilda").splitlines() == [
        "The army of Matilda",
        "Feudal French, Raid, 10 AP",
        "4 × Knights (2 dismounted)",
        "2 × Spearmen",
    ]


def test_a_secret_army_is_shared_by_its_owner_alone_as_text_and_with_a_warning(club, battle):
    url = battle.get_absolute_url()
    club.seal(battle, 0, FRENCH_AMBUSH)
    for address in (url, f"{url}s/0/orders/"):
        page = signed_in(club.ann).get(address)
        [army] = [box for box in shared(page) if "×" in box]
        assert army.startswith("The army of Amaury\nFeudal French, Raid")
        assert "http" not in army
        assert "Anyone you send this to will see it." in page.text
    for other in (club.bob, club.olive):
        assert "The army of Amaury" not in signed_in(other).get(url).text


def test_a_revealed_army_is_shared_alike_from_the_battle_and_the_table_without_its_ambush(club, battle):
    club.reveal(battle, FRENCH_AMBUSH)
    url, ann = battle.get_absolute_url(), signed_in(club.ann)
    armies = shared(ann.get(f"{url}table/"))
    assert [army.splitlines()[0] for army in armies] == ["The army of Amaury", "The army of Bleddyn"]
    assert all(army.endswith(url) and "ambush" not in army.lower() for army in armies)
    assert [box for box in shared(ann.get(url)) if "×" in box] == armies


def test_the_calculator_shares_a_link_that_opens_the_same_army(client):
    army, link = shared(client.get("/army/?domain=feudal-french&points=24&stance=raid&knights=6&utm_source=chat"))
    assert "6 × Knights" in army
    assert "utm_source" not in link
    assert shared(client.get(link)) == [army, link]
    assert shared(client.get("/army/?points=lots")) == []
