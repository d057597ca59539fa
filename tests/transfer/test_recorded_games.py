"""Recorded games in the export, the import and the downloads."""

import json

import pytest

from campaigns.actions.results import recording
from campaigns.queries.ledger.audit import audit
from campaigns.queries.transfer.reading import read_export
from campaigns.queries.transfer.spreadsheets import battle_rows
from campaigns.rules.refusal import Refusal
from campaigns.rules.results.report import Fate
from tests.cast import signed_in
from tests.exports import exported
from tests.results.test_recorded_games import duel, record
from tests.transfer.seasons import after_a_round_trip


@pytest.fixture
def recorded(club):
    record(club, club.olive, club.ann, club.bob, duel(Fate.CAPTURED, winner_points=2050))
    return club


def test_recorded_games_make_the_round_trip_in_every_state(recorded):
    club = recorded
    arranged = club.arrange(club.bob, club.cat)
    record(club, club.cat, club.cat, club.bob, settles=arranged.number)
    record(club, club.cat, club.cat, club.ann)
    recording.strike_record(by=club.olive, battle=record(club, club.ann, club.ann, club.olive))
    campaign = after_a_round_trip(club.campaign)
    assert audit(campaign) == []


def test_the_downloads_say_that_it_was_recorded(recorded):
    _, winner, loser = battle_rows(recorded.campaign)
    assert winner[-6:-3] == ["Raid", None, 20.5]
    assert loser[-6:-3] == ["Probe", None, None]
    assert winner[-3].startswith("Recorded afterwards")
    chronicle = signed_in(recorded.ann).get(f"{recorded.url}downloads/chronicle.html").getvalue().decode()
    assert "Recorded afterwards" in chronicle


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda battle: battle.update(played_on=None), "only partly"),
        (lambda battle: battle["sides"][0].update(recorded=None), "only partly"),
        (lambda battle: battle["sides"][0]["recorded"].update(stance="siege"), "a stance that its rules lack"),
        (lambda battle: battle["results"][0]["data"]["sides"][0].pop("army"), "must give an army"),
    ],
)
def test_a_file_with_half_a_recorded_game_is_refused(recorded, spoil, cause):
    document = json.loads(exported(recorded.campaign))
    spoil(document["battles"][0])
    with pytest.raises(Refusal, match=cause):
        read_export(json.dumps(document).encode(), megabytes=20)
