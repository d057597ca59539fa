"""Table numbers."""

from campaigns.actions.battles import setup
from campaigns.queries.rounds.tables import round_tables
from tests.cast import stamp
from tests.rounds.test_pairings import publish, withdraw


def tables(club, number):
    return [(table.number, table.fight.battle.number) for table in round_tables(club.campaign, number)]


def test_each_round_counts_from_1_and_a_battle_called_off_moves_no_one(club):
    publish(club, (club.ann, club.cat))
    first, _ = publish(club, (club.ann, club.bob), (club.cat, club.olive))
    assert tables(club, 2) == [(1, 2), (2, 3)]
    setup.call_off(by=club.olive, battle=first, reason="Ill.", version=stamp(first))
    assert tables(club, 2) == [(2, 3), (None, 2)]


def test_pairings_that_were_withdrawn_leave_no_gap(club):
    publish(club, (club.ann, club.cat))
    withdraw(club)
    publish(club, (club.ann, club.bob))
    assert tables(club, 1) == [(1, 2), (None, 1)]
