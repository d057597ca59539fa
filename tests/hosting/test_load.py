"""Many people at once, from one address."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from campaigns.actions.seats import links
from campaigns.models import Battle, Seat
from tests.hosting.play import roll, seal
from tests.servers import Server, shared_environment, visitor

pytestmark = [pytest.mark.drill, pytest.mark.django_db(transaction=True)]


def all_at_once(work, items):
    """The count of each status that `work` gave."""
    start = Barrier(len(items))

    def run(item):
        start.wait()
        return [response.status_code for response in work(item)]

    with ThreadPoolExecutor(len(items)) as pool:
        return Counter(status for statuses in pool.map(run, items) for status in statuses)


def test_two_hundred_players_poll_roll_and_seal_at_once(club):
    players = [club.seat(f"Player {n}") for n in range(200)]
    battles = [club.arrange(*pair) for pair in zip(players[::2], players[1::2], strict=True)]

    def play(n):
        battle, index = battles[n // 2], n % 2
        with browsers[n] as browser:
            yield browser.get(f"/poll/{'0' * 32}/")
            yield roll(browser, battle, index)
            yield seal(browser, battle, index)

    with Server(shared_environment()) as server:
        browsers = [visitor(server.url, player.user) for player in players]
        assert all_at_once(play, range(200)) == {200: 200, 302: 400}
        assert max(worker.memory_info().rss for worker in server.process.children()) < 120 * 2**20
    assert Battle.objects.filter(status="revealed").count() == 100


def test_a_whole_club_joins_at_once_from_one_address(club):
    token = links.open_joining(by=club.olive)

    def join(n):
        with visitor(server.url) as browser:
            yield browser.post(f"/link/{token}/", data={"name": f"Player {n}"})

    with Server(shared_environment()) as server:
        assert all_at_once(join, range(40)) == {302: 40}
    assert Seat.objects.exclude(user=None).count() == 44


def test_pressing_sign_up_twice_makes_one_account_and_no_error():
    def sign_up(_):
        with visitor(server.url) as browser:
            yield browser.post("/accounts/signup/", data={"username": "hugh", "password1": "a long password"})

    with Server(shared_environment()) as server:
        assert all_at_once(sign_up, range(2)) == {302: 1, 200: 1}
