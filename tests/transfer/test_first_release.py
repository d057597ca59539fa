"""What release 0.1.0 stored opens whole, and plays on. The files in version-1/ were written by that release.

In The Marches, battle 1 was corrected, Ann has sealed in battle 2, Cat has an unsprung ambush and a tally in battle 3,
and Eve carries the dice 2, 5 and 1 into battle 5. The Open is a tournament. kept.json has the players' cookies, and the
receipt that Ann was given.
"""

import hashlib
import html
import json
import re
from pathlib import Path

import pytest

from campaigns.queries.ledger.audit import audit
from campaigns.queries.standings import standings
from tests.pages import submissions
from tests.servers import Server, visitor
from tests.transfer.seasons import imported
from tests.transfer.sites import run

FILES = Path(__file__).with_name("version-1")
KEPT = json.loads((FILES / "kept.json").read_text())
BATTLES = "/c/the-marches/b/"


def player(server, name):
    client = visitor(server.url)
    client.headers["Cookie"] += f"; sessionid={KEPT['sessions'][name]}"
    return client


def press(client, path, label, **fields):
    form = next(form for form in submissions(client.get(path).text, path) if label in (form.label, form.url))
    answer = client.post(form.url, data=form.data | fields | {"csrfmiddlewaretoken": ""})
    assert answer.status_code < 400
    return answer


@pytest.mark.drill
def test_its_backup_is_restored_and_plays_on(other_site):
    run(other_site, "restore", FILES / "site.dob")
    run(other_site, "audit")
    with Server(other_site) as server:
        ann, bob, cat, dan, eve = (player(server, name) for name in ("Ann", "Bob", "Cat", "Dan", "Eve"))
        assert "In ambush: 2 Spearmen" in ann.get(f"{BATTLES}2/").text
        assert "Spearmen" not in bob.get(f"{BATTLES}2/proof/").text
        press(bob, f"{BATTLES}2/", f"{BATTLES}2/s/1/roll/")
        press(bob, f"{BATTLES}2/", "raid")
        for label in ("fill", "seal"):
            press(bob, f"{BATTLES}2/s/1/orders/", label)
        opened = re.findall(r"orders\|[^'<]+", html.unescape(bob.get(f"{BATTLES}2/proof/").text))
        assert KEPT["receipt"] in {hashlib.sha256(text.encode()).hexdigest() for text in opened}

        assert "The orchard" in cat.get(f"{BATTLES}3/").text
        assert "orchard" not in dan.get(f"{BATTLES}3/").text
        press(cat, f"{BATTLES}3/report/", "send", winner="0")
        press(dan, f"{BATTLES}3/", f"{BATTLES}3/confirm/")
        assert "Defeated a body of knights" in dan.get(f"{BATTLES}3/").text
        assert "The orchard" in dan.get(f"{BATTLES}3/").text

        press(eve, f"{BATTLES}5/", f"{BATTLES}5/s/0/roll/")
        assert "You have 19 AP" in eve.get(f"{BATTLES}5/").text
        assert "The wrong way round." in ann.get(f"{BATTLES}1/").text
        assert "Amaury won" in ann.get("/c/the-open/b/1/").text
    run(other_site, "audit")


@pytest.mark.parametrize(
    ("name", "battles", "leader"), [("the-marches", 5, ("Bleddyn", 6)), ("the-open", 1, ("Amaury", 6))]
)
def test_its_exports_are_imported_whole(db, name, battles, leader):
    campaign = imported((FILES / f"{name}.json").read_bytes()).campaign
    first = standings(campaign)[0]
    assert (campaign.battles.count(), (first.warlord.name, first.record.earned)) == (battles, leader)
    assert audit(campaign) == []
