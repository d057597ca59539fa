"""A number that has been in an address never names anything else."""

import json

import pytest

from campaigns.actions.dba import rulings
from campaigns.actions.history import posts
from campaigns.actions.ledger import corrections
from campaigns.actions.seats import players
from campaigns.models import Seat
from tests.cast import outcome, stamp
from tests.exports import exported
from tests.transfer.seasons import imported


def add_post(by):
    posts.post_news(by=by, title="", text="Hear ye.")
    return by.campaign.posts.latest("pk")


def add_ruling(by):
    return rulings.add_ruling(by=by, title="Woods", text="Slow.")


def add_seat(by):
    return players.add_players(by=by, names=["Dan"])[0]


def delete(row):
    if isinstance(row, Seat):
        row.campaign.chronicle.about(row.number).delete()
    row.delete()


@pytest.mark.parametrize("add", [add_post, add_ruling, add_seat])
def test_a_deleted_rows_number_is_not_used_again_here_or_after_an_import(club, add):
    first = add(club.olive)
    delete(first)
    elsewhere = imported(exported(club.campaign))
    assert add(club.olive).number == add(elsewhere).number == first.number + 1


def test_a_file_that_states_no_last_numbers_goes_by_its_rows(club):
    add_post(club.olive)
    document = json.loads(exported(club.campaign))
    del document["campaign"]["last_numbers"]
    elsewhere = imported(json.dumps(document).encode())
    elsewhere.campaign.posts.all().delete()
    assert add_post(elsewhere).number == 2


def test_an_undone_heirs_number_is_not_used_again(club):
    battle = club.fight(club.ann, club.bob, outcome(fates=("field", "killed"))).battle
    heir = club.warlord(club.bob)
    corrections.amend_result(by=club.olive, battle=battle, report=outcome(), reason="He ran.", version=stamp(battle))
    assert club.warlord(club.seat("Dan")).number == heir.number + 1
