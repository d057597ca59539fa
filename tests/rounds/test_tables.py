"""Table numbers."""

import re

from campaigns.actions.battles import setup
from campaigns.queries.printing.pairings import printed_pairings
from campaigns.queries.rounds.tables import round_tables
from tests.cast import signed_in, stamp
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


def test_the_list_names_the_players_by_side_at_the_tables_of_the_printed_pairings(club):
    publish(club, (club.ann, club.cat))
    publish(club, (club.ann, club.bob))
    club.arrange_allied([club.ann, club.cat], [club.olive])
    page = signed_in(club.bob).get(f"{club.url}battles/").text
    words = " ".join(re.findall(r"Table \d|(?<=<small>)\w+|(?<=>)against(?=<)", page))
    assert words == "Table 1 Ann against Bob Table 2 Ann Cat against Olive"
    assert [(row.table, row.battle_number) for row in printed_pairings(club.campaign, 2)] == tables(club, 2)
