"""SIGKILL in the middle of writes."""

import contextlib
import re
import secrets
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from random import Random

import httpx
import pytest

from campaigns.models import Envelope, LedgerEntry
from tests.cast import FRENCH_AMBUSH, FRENCH_RAID, sentences
from tests.hosting.play import seal
from tests.servers import Server, dob, eventually, shared_environment, visitor

KILLS = 20


def keep_granting(browser, url, acknowledged):
    with browser, contextlib.suppress(httpx.TransportError):
        while True:
            form = {"honor": 1, "reason": "Zeal", "key": secrets.token_hex(16)}
            form["seen"] = re.search(r'name="seen" value="(\w+)"', browser.post(url, data=form).text)[1]
            answer = browser.post(url, data=form)
            if answer.status_code == 302:
                acknowledged.append(form["key"])
            else:
                assert "The campaign has moved on" in answer.text


def keep_sealing(browser, battle, first, acknowledged):
    with browser, contextlib.suppress(httpx.TransportError):
        for version in count(first):
            assert seal(browser, battle, 0, version=version, orders=orders_at(version + 1)).status_code == 302
            acknowledged.append(version + 1)


def orders_at(version):
    return (FRENCH_RAID, FRENCH_AMBUSH)[version % 2]


@pytest.mark.long
@pytest.mark.drill
@pytest.mark.django_db(transaction=True)
def test_what_was_acknowledged_survives_twenty_kills(club, battle):
    club.roll(battle, 0)
    chance, grants, envelope = Random(1), [], Envelope.objects.get()
    for _ in range(KILLS):
        granted, sealed = [], []
        with ThreadPoolExecutor(3) as pool, Server(shared_environment()) as server:
            writers = [pool.submit(keep_sealing, visitor(server.url, club.ann.user), battle, envelope.version, sealed)]
            for seat in (club.bob.seat, club.cat.seat):
                url = f"{club.url}p/{seat.number}/honor/"
                writers.append(pool.submit(keep_granting, visitor(server.url, club.olive.user), url, granted))
            eventually(lambda: (granted and sealed) or any(writer.done() for writer in writers))  # noqa: B023
            time.sleep(chance.uniform(0, 0.1))
        for writer in writers:
            writer.result()
        grants += granted
        envelope.refresh_from_db()
        # The write in flight may or may not have been made, but it was made whole or not at all.
        assert envelope.version - sealed[-1] in (0, 1)
        assert envelope.sealed == orders_at(envelope.version).as_json()

    kept = set(LedgerEntry.objects.values_list("key", flat=True))
    assert kept >= set(grants)
    assert club.honor(club.bob)[0] + club.honor(club.cat)[0] == len(kept)
    assert sum("Zeal" in text for text in sentences(club.campaign.chronicle)) == len(kept)
    assert "no mismatch" in dob(shared_environment(), "audit", text=True, check=True).stdout
