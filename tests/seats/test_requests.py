from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied

from campaigns import ambient
from campaigns.access import Viewer
from campaigns.actions.orders import commands
from campaigns.actions.seats import links, players, requests, status
from campaigns.actions.warlords import editing
from campaigns.management.demo.play import reloaded
from campaigns.models import SeatRequest, User
from campaigns.queries.seats.requests import own_request, waiting_requests
from campaigns.queries.table_mode.ambushes import ambushes_seen
from tests.cast import FRENCH_AMBUSH, FRENCH_RAID, Club, envelope, refused, told


def ask(club, name="Ann", browser="phone", user=None):
    link = links.find(links.open_joining(by=club.olive))
    return requests.ask(link=link, browser=browser, user=user, name=name)


def let_back(club, request, **options):
    seat = requests.let_back(by=club.olive, request_id=request.pk, **options)
    return Viewer(club.campaign, seat.user, seat)


def test_it_keeps_the_roster_and_is_otherwise_a_reissue(club, battle):
    editing.save_roster(by=club.ann, warlord=club.warlord(club.ann), stands={"knights": 3})
    club.seal(battle, 0, FRENCH_AMBUSH)
    participant = reloaded(battle).participants[0]
    commands.save_draft(by=club.ann, participant=participant, orders=FRENCH_RAID, version=1)
    ann = let_back(club, ask(club, " aNN"))
    seen = envelope(ann, battle, 0)
    assert (seen.sealed, seen.draft, reloaded(battle).participants[0].is_sealed) == (None, None, True)
    assert club.warlord(ann).roster == {"knights": 3}
    assert not club.olive.may_manage(ann.seat)
    assert "Olive let Ann back in." in told(club)
    with pytest.raises(PermissionDenied):
        commands.seal_orders(by=club.ann, participant=participant, orders=FRENCH_RAID, version=1)


def test_an_organizer_who_lets_his_opponent_back_seals_first_and_for_good(club):
    battle, request = club.arrange(club.olive, club.ann), ask(club)
    with refused("seal-first"):
        let_back(club, request)
    club.seal(battle, 0)
    let_back(club, request)
    with refused("orders-final"):
        club.seal(battle, 0, FRENCH_AMBUSH, version=1)
    assert "let their opponent, Ann, back" in reloaded(battle).battle.marks[0]


def test_whoever_is_let_back_after_the_reveal_cannot_read_the_seats_ambushes(club):
    battle = club.arrange(club.ann, club.olive)
    club.reveal(battle, FRENCH_AMBUSH)
    assert [ambush.troop for ambush in ambushes_seen(club.ann, reloaded(battle))] == ["spearmen"]
    asker = let_back(club, ask(club))
    assert [ambush.troop for ambush in ambushes_seen(asker, reloaded(battle))] == [""]


@pytest.mark.parametrize("as_organizer", [False, True])
def test_an_organizers_powers_pass_only_when_that_is_said(club, as_organizer):
    players.set_organizer(by=club.olive, seat=club.ann.seat, is_organizer=True)
    assert let_back(club, ask(club), as_organizer=as_organizer).is_organizer == as_organizer
    assert not let_back(club, ask(club, "Bob", "tablet"), as_organizer=as_organizer).is_organizer


def test_no_one_answers_for_his_own_seat_or_another_campaign(club):
    with refused("no-one-to-ask"):
        ask(club, "Olive")
    players.set_organizer(by=club.olive, seat=club.ann.seat, is_organizer=True)
    request = ask(club, "Olive")
    with refused("own-seat"):
        let_back(club, request)
    with refused("stale"):
        let_back(Club("Elsewhere"), request)
    with pytest.raises(PermissionDenied):
        requests.let_back(by=club.bob, request_id=request.pk)


def test_requests_are_bounded_and_lapse(club):
    assert ask(club) == ask(club)
    ask(club, "Bob")
    assert [request.seat.name for request in waiting_requests([club.campaign], ambient.now())] == ["Bob"]
    assert len({ask(club, browser=browser).code for browser in "abc"}) == 3
    with refused("too-many-requests"):
        ask(club, browser="d")
    with refused("no-such-player"):
        ask(club, "Amaury")
    with refused("already-seated"):
        ask(club, user=club.bob.user)
    with ambient.scripted(1, ambient.now() + timedelta(days=8)):
        assert waiting_requests([club.campaign], ambient.now()) == []
        assert ask(club, browser="d").status == "waiting"


def test_one_answer_settles_every_request_for_the_seat(club):
    request, impostor = ask(club), ask(club, browser="impostor")
    let_back(club, request)
    for answered in (request, impostor):
        with refused("stale"):
            let_back(club, answered)
    with refused("stale"):
        requests.reclaim_seat(request=impostor, user=None)


def test_a_granted_seat_waits_until_it_is_taken_or_reissued(club):
    request = ask(club)
    ann = let_back(club, request)
    next_year = ambient.now() + timedelta(days=400)
    assert own_request(club.campaign.slug, "phone", next_year) == request
    assert requests.reclaim_seat(request=request, user=None).user == ann.user
    assert own_request(club.campaign.slug, "phone", next_year) is None
    status.reissue_seat(by=club.olive, seat=ann.seat, tenure=ann.seat.tenure)
    with refused("stale"):
        requests.reclaim_seat(request=request, user=None)


def test_a_browser_that_has_an_account_takes_the_seat_into_it(club):
    user, request = User.objects.create_user("ann"), ask(club)
    made = let_back(club, request).user
    requests.reclaim_seat(request=request, user=user)
    assert club.fresh(club.ann).seat.user == user
    assert not SeatRequest.objects.exists()
    assert not User.objects.filter(pk=made.pk).exists()
