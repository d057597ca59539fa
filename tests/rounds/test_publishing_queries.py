from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.actions.battles import setup
from campaigns.actions.rounds import publishing
from campaigns.actions.rounds.publishing import Draw
from campaigns.models import Notice, User
from campaigns.queries.rounds.roll_call import roll_call
from tests.cast import Club, refused, stamp


def queries_to_publish(club, players):
    seats = [viewer.seat for viewer in players]
    draw = Draw(list(zip(seats[::2], seats[1::2], strict=True)))
    User.objects.update(email="player@example.org")
    with CaptureQueriesContext(connection) as queries:
        publishing.open_round(by=club.olive, number=1, draw=draw)
    return len(queries)


def test_three_battles_take_the_queries_of_one_and_each_player_is_told_of_his_own(club, settings):
    settings.SENDS_MAIL = True
    other = Club("The Fens")
    players = [other.olive, other.ann, other.bob, other.cat, other.seat("Dan"), other.seat("Eve")]
    assert queries_to_publish(other, players) == queries_to_publish(club, [club.ann, club.bob])
    told = Notice.objects.filter(campaign=other.campaign).order_by("seat__number")
    assert list(told.values_list("battle__number", flat=True)) == [1, 1, 2, 2, 3, 3]


def queries_to_close_and_open(club, others):
    """Round 1 pays a bye to each of the `others`, and round 2 gives each another."""
    draw = Draw([(club.ann.seat, club.bob.seat)], left_over=[viewer.seat for viewer in others])
    battle = publishing.open_round(by=club.olive, number=1, draw=draw).battles.get()
    setup.award_forfeit(by=club.olive, battle=battle, winner=0, reason="Away.", version=stamp(battle))
    with CaptureQueriesContext(connection) as queries:
        publishing.open_round(by=club.olive, number=2, draw=draw)
    assert club.campaign.ledger.count() == len(others) + 1
    return len(queries)


def test_three_byes_are_given_and_paid_in_the_queries_of_one(club):
    other = Club("The Fens")
    three = [other.olive, other.cat, other.seat("Dan")]
    assert queries_to_close_and_open(other, three) == queries_to_close_and_open(club, [club.cat])


def test_a_roll_that_was_called_before_a_change_is_called_again(club):
    draw = Draw([(club.ann.seat, club.bob.seat)])
    roll = roll_call(club.campaign)
    shown = roll.version([seat.number for seat in draw.seats])
    club.seat("Dan")
    with refused("changed"):
        publishing.open_round(by=club.olive, number=1, draw=draw, shown=shown, roll=roll)
