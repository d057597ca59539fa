"""Allied battles in the export, the import, the CSV and the audit."""

import json

import pytest

from campaigns.actions.battles import setup
from campaigns.models import Participant
from campaigns.queries.ledger.audit import audit
from campaigns.queries.transfer.reading import read_export
from campaigns.queries.transfer.spreadsheets import battle_rows
from campaigns.rules.refusal import Refusal
from campaigns.rules.results.report import Account, Fate, Report
from tests.cast import Club
from tests.exports import exported
from tests.transfer.seasons import after_a_round_trip, imported


def fight_allied(club, first, second):
    """The first side wins, and the last of it takes the last of the second captive."""
    battle = club.arrange_allied(first, second)
    size = len(first) + len(second)
    for index in range(size):
        club.seal(battle, index)
    captive = Account(Fate.CAPTURED, 4, captor=len(first) - 1)
    club.report(battle, Report(0, 5, (*[Account(Fate.FIELD, 5)] * (size - 1), captive)), index=size - 1)
    club.confirm(battle, 0)


@pytest.fixture
def allied(club):
    fight_allied(club, [club.ann, club.cat], [club.bob])
    return club


def test_four_a_side_makes_the_round_trip(club):
    others = [club.seat(name) for name in ("Dan", "Eve", "Fay", "Gus")]
    fight_allied(club, [club.olive, club.ann, club.bob, club.cat], others)
    club.arrange_allied([club.ann], [club.bob, club.cat])
    campaign = after_a_round_trip(club.campaign)
    assert Participant.objects.get(fate="captured").captor == 3
    assert audit(campaign) == []


def test_a_battle_from_which_one_has_dropped_out_makes_the_round_trip(db):
    club = Club(challenges=1)
    allies = {"own_allies": [club.cat.seat], "rival_allies": [club.olive.seat]}
    battle = setup.challenge(by=club.ann, rival=club.bob.seat, **allies)
    setup.answer_challenge(by=club.cat, battle=battle, accept=False)
    setup.answer_challenge(by=club.olive, battle=battle, accept=True)
    assert audit(club.campaign) == []
    after_a_round_trip(club.campaign)
    assert Participant.objects.get(has_accepted=False).seat.name == "Bob"


def test_a_file_that_names_no_sides_holds_duels_whose_challenges_await_side_1(db):
    club = Club(challenges=1)
    setup.challenge(by=club.ann, rival=club.bob.seat)
    document = json.loads(exported(club.campaign))
    for row in document["battles"][0]["sides"]:
        del row["side"], row["has_accepted"]
    campaign = imported(json.dumps(document).encode()).campaign
    participants = Participant.objects.filter(battle__campaign=campaign).order_by("index")
    assert list(participants.values_list("side", "has_accepted")) == [(0, True), (1, False)]


def accounts(battle):
    return battle["results"][0]["data"]["sides"]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda battle: battle["sides"][2].pop("side"), "which side each"),
        (lambda battle: battle["sides"][2].update(side=0), "1 to 4 warlords on each side"),
        (lambda battle: battle["sides"][0].update(side=1), "side 0 before"),
        (lambda battle: battle["sides"][1].update(warlord=battle["sides"][0]["warlord"]), "same player"),
        (lambda battle: battle["sides"].extend(battle["sides"] * 2), "damaged"),
        (lambda battle: battle["results"][0].update(side=3), "who is not in it"),
        (lambda battle: battle["results"][0]["data"].update(winner=2), "damaged"),
        (lambda battle: accounts(battle).pop(), "has 3 warlords, but its result 1 tells of 2"),
        (lambda battle: accounts(battle)[2].update(captor=2), "not an enemy"),
        (lambda battle: accounts(battle)[2].update(captor=7), "not an enemy"),
        (lambda battle: accounts(battle)[0].update(captor=2), "neither captured nor killed"),
        (lambda battle: accounts(battle)[2].update(captor=0), "the result gives"),
    ],
)
def test_an_incoherent_file_is_refused_with_its_cause(allied, spoil, cause):
    document = json.loads(exported(allied.campaign))
    spoil(document["battles"][0])
    with pytest.raises(Refusal, match=cause):
        imported(json.dumps(document).encode())


def test_a_challenge_that_awaits_no_one_is_refused(db):
    club = Club(challenges=1)
    setup.challenge(by=club.ann, rival=club.bob.seat)
    data = exported(club.campaign).replace(b'"has_accepted": false', b'"has_accepted": true')
    with pytest.raises(Refusal, match="must await someone"):
        read_export(data, megabytes=20)


def test_the_spreadsheet_has_a_row_for_each_warlord(allied):
    headings, *rows = battle_rows(allied.campaign)
    columns = [headings.index(name) for name in ("Warlord", "Opponent", "Outcome", "Turns completed")]
    assert [[row[column] for column in columns] for row in rows] == [
        ["Amaury", "Bleddyn", "Win", 5],
        ["Conan", "Bleddyn", "Win", 5],
        ["Bleddyn", "Amaury and Conan", "Loss", 4],
    ]


@pytest.mark.parametrize(
    ("change", "mismatch"),
    [({"captor": 0}, "“captor” is recorded as 0"), ({"side": 0}, "on each side"), ({"index": 5}, "without a gap")],
)
def test_the_audit_sees_a_damaged_lineup(allied, change, mismatch):
    assert audit(allied.campaign) == []
    Participant.objects.filter(index=2).update(**change)
    assert mismatch in " ".join(audit(allied.campaign))
