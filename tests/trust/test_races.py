"""Whatever must happen once is sent several times at the same moment, to two separate server processes."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from campaigns.actions.seats import links
from campaigns.actions.seats.players import add_players
from campaigns.models import Battle, Campaign, Envelope, LedgerEntry, Post, Result, Round, Seat, Warlord
from campaigns.queries.ledger.audit import audit
from tests.cast import Club, grant, outcome, told
from tests.hosting import play
from tests.pages import submissions
from tests.servers import Server, shared_environment, visitor


@pytest.fixture(scope="module")
def servers(django_db_setup):
    with Server(shared_environment()) as first, Server(shared_environment()) as second:
        yield first.url, second.url


@pytest.fixture
def club(transactional_db, servers):
    made = Club(challenges=1)
    yield made
    assert audit(made.campaign) == []


@pytest.fixture
def race(servers):
    """`race((user, send), ...)` calls each `send(client)` at once, spread over both servers."""

    def run(*entrants):
        clients = [visitor(servers[number % 2], user) for number, (user, _) in enumerate(entrants)]
        start = Barrier(len(entrants))

        def enter(client, send):
            with client:
                client.get("/healthz")
                start.wait()
                return send(client)

        with ThreadPoolExecutor(len(entrants)) as pool:
            answers = list(pool.map(enter, clients, [send for _, send in entrants]))
        assert all(answer.status_code < 500 for answer in answers)
        return answers

    return run


def form_at(client, url, pressed=0, **typed):
    """The form as the page gives it, and as a preview then gives it back."""
    form = submissions(client.get(url).text, url)[pressed]
    form.data = {name: value for name, value in form.data.items() if name != "csrfmiddlewaretoken"} | typed
    if url.endswith(("/amend/", "/void/", "/honor/", "/players/")):
        form = submissions(client.post(form.url, data=form.data).text, url)[pressed]
        del form.data["csrfmiddlewaretoken"]
    return form


@pytest.fixture
def press_six_times(race, servers):
    def press(viewer, url, pressed=0, **typed):
        with visitor(servers[0], viewer.user) as client:
            form = form_at(client, url, pressed, **typed)
        return race(*[(viewer.user, lambda client: client.post(form.url, data=form.data))] * 6)

    return press


def test_simultaneous_rolls_give_one_levy_even_for_two_battles(club, race, battle):
    other = club.arrange(club.ann, club.cat)
    race(*[(club.ann.user, lambda client, each=each: play.roll(client, each, 0)) for each in (battle, other) * 3])
    assert (Envelope.objects.count(), club.warlord(club.ann).levies.count()) == (1, 1)


def test_simultaneous_seals_give_one_reveal(club, race, battle):
    club.roll(battle, 0)
    club.roll(battle, 1)
    ann = club.ann.user, lambda client: play.seal(client, battle, 0)
    bob = club.bob.user, lambda client: play.seal(client, battle, 1, "welsh")
    race(ann, bob, bob, ann, ann, bob)
    assert (told(club).count("sealed his orders"), told(club).count("The seals are broken")) == (2, 1)


def test_one_report_one_award_one_heir_one_purchase(club, press_six_times, battle):
    club.reveal(battle)
    url = battle.get_absolute_url()
    press_six_times(club.ann, f"{url}report/", -1, turns="5", **{"s1-fate": "killed", "s1-turns": "4"})
    assert Result.objects.count() == 1
    press_six_times(club.bob, url)
    assert (club.honor(club.ann), club.bob.seat.warlords.count()) == ((9, 9), 2)
    grant(club, club.ann, 100)
    press_six_times(club.ann, f"{club.url}w/2/advance/")
    assert (club.warlord(club.ann).rank, club.honor(club.ann)) == (4, (109, 79))


def test_one_purse_buys_one_of_two_things(club, race):
    grant(club, club.ann, 5)
    url, offers = f"{club.url}w/2/advance/", ({"item": item, "level": 1} for item in ("esteem", "combat", "initiative"))
    race(*[(club.ann.user, lambda client, offer=offer: client.post(url, data=offer)) for offer in offers])
    assert club.honor(club.ann) == (5, 0)


def test_one_round_one_postponement_one_forfeit_one_payout(club, press_six_times, race, servers):
    club.seat("Dan")
    with visitor(servers[0], club.olive.user) as client:
        players = form_at(client, f"{club.url}rounds/new/", play_due="2100-01-01T19:00")
        publish = submissions(client.post(players.url, data=players.data).text, players.url)[-1]
    del publish.data["csrfmiddlewaretoken"]
    race(*[(club.olive.user, lambda client: client.post(publish.url, data=publish.data))] * 6)
    assert (Round.objects.count(), Battle.objects.count()) == (1, 2)
    press_six_times(club.olive, f"{club.url}rounds/postpone/")
    press_six_times(club.olive, f"{club.url}b/1/postpone/")
    assert sorted(battle.play_due.day for battle in Battle.objects.all()) == [8, 15]
    press_six_times(club.olive, f"{club.url}b/1/forfeit/")
    press_six_times(club.olive, f"{club.url}b/2/call-off/")
    press_six_times(club.olive, f"{club.url}desk/")
    assert sorted(LedgerEntry.objects.values_list("cause", flat=True)) == ["bye", "forfeit"]
    press_six_times(club.olive, f"{club.url}end/")
    assert [told(club).count(words) for words in ("won by forfeit", "called off", "closed", "ended the")] == [1] * 4


def test_one_correction_of_each_kind(club, press_six_times):
    url = club.fight(club.ann, club.bob, outcome(fates=("field", "killed"))).battle.get_absolute_url()
    press_six_times(club.olive, f"{url}amend/", -1, **{"s1-fate": "withdrew"})
    assert (Result.objects.count(), club.bob.seat.warlords.count(), club.honor(club.ann)) == (2, 1, (6, 6))
    press_six_times(club.olive, f"{club.url}p/2/honor/", honor="2")
    assert club.honor(club.ann) == (8, 8)
    press_six_times(club.olive, f"{url}void/")
    assert club.honor(club.bob) == (0, 0)


def test_one_claim_one_warlord_one_reissue(club, race, press_six_times):
    [(seat, token)] = links.invite(by=club.olive, seats=add_players(by=club.olive, names=["Dan"]))
    answers = race(*[(None, lambda client: client.post(f"/link/{token}/"))] * 6)
    assert [answer.status_code for answer in answers].count(302) == 1
    seat.refresh_from_db()
    press_six_times(seat, f"{club.url}p/5/warlord/")
    press_six_times(club.olive, f"{club.url}p/5/reissue/")
    assert (Warlord.objects.filter(seat=seat).count(), Seat.objects.get(pk=seat.pk).tenure) == (1, 2)


def test_one_campaign_one_player_one_battle_one_challenge_one_post(club, press_six_times):
    press_six_times(club.olive, "/new/")
    press_six_times(club.olive, f"{club.url}players/", names="Dan")
    press_six_times(club.olive, f"{club.url}battles/new/", first="1", second="4")
    press_six_times(club.ann, f"{club.url}challenge/", rival="3")
    press_six_times(club.bob, f"{club.url}b/2/")
    press_six_times(club.olive, f"{club.url}news/new/", text="Thursday.")
    assert (Campaign.objects.count(), club.campaign.seats.count(), Battle.objects.count(), Post.objects.count()) == (
        2,
        5,
        2,
        1,
    )
    assert told(club).count("accepted the challenge") == 1


@pytest.mark.drill
def test_500_grants_from_8_clients_add_up_to_500(club, race):
    """Each client has a seat to himself, far from the others in the table, so that no preview goes stale."""
    players = [club.olive, club.ann, club.bob, club.cat, *(club.seat(name) for name in "DEFG")]
    for place, player in enumerate(players, 1):
        grant(club, player, 100 * place)

    def grant_some(client, first):
        for _ in range(first, 500, 8):
            form = form_at(client, f"{club.url}p/{players[first].seat.number}/honor/", honor="1")
            answer = client.post(form.url, data=form.data)
            assert answer.status_code == 302
        return answer

    race(*[(club.olive.user, lambda client, first=first: grant_some(client, first)) for first in range(8)])
    assert sum(club.honor(player)[0] for player in players) == 3600 + 500
    assert club.campaign.ledger.values("moment").distinct().count() == 508
