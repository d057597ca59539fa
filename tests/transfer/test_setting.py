"""The realm, factions, scenarios and rivals: in an export, the audit, the spreadsheets and the next season."""

import json
from random import Random

import pytest

from campaigns.actions.realm.switching import switch_map
from campaigns.actions.scenarios.staging import set_battle_scenario
from campaigns.actions.seats.players import add_players
from campaigns.actions.transaction import writing_unseated
from campaigns.management.demo import play
from campaigns.models import Battle, Campaign, LandChange, Realm, Seat
from campaigns.queries.ledger.audit import audit
from campaigns.queries.transfer.spreadsheets import battle_rows, standings_rows
from campaigns.rules.refusal import Refusal
from tests.cast import Club, outcome
from tests.exports import exported
from tests.realm.cast import land_of
from tests.seasons.steps import next_season
from tests.solo.cast import Loner
from tests.transfer.seasons import after_a_round_trip, edited, imported
from tests.transfer.setting import COPIES, give_own_map
from tests.trust.setting import SCENARIO, give_setting

DAMAGE = [
    ("realm geography fiefs 1 number", 1, "numbered from 1, in order"),
    ("realm geography fiefs 1 name", "fief 1", "Two fiefs are called"),
    ("realm geography fiefs 1 name", " ", "has no name"),
    ("realm geography fiefs 1 x", 9000, "off the edge"),
    ("realm geography fiefs 1 neighbours", [21], "names fief 21"),
    ("realm geography fiefs 1 since_moment", 3, "added in order"),
    ("realm geography fiefs 1 outline", 'M0 0"/><script>', "damaged"),
    ("realm geography terrain", {'"><b>': "M0 0"}, "damaged"),
    ("realm geography terrain", dict.fromkeys("abc", "M0 0" * 50_000), "far more detail"),
    ("realm geography width", 0, "no width"),
    ("realm seed", None, "either a seed or a picture"),
    ("realm picture", "a" * 32, "picture that the file does not have"),
    ("realm", None, "but no realm"),
    ("land_events 0 seat", 9, "names the warlord of player 9"),
    ("land_events 0 seat", 2, "comes to the realm twice"),
    ("land_events -1 fief", 21, "names fief 21"),
    ("land_events -1 returned", None, "fields that its kind"),
    ("land_events -1 moment", 999, "has not yet come"),
    ("factions 0 colour", "url(x)", "must be one of red"),
    ("factions 0 name", "lancaster", "Two factions are called"),
    ("seats 1 faction", 3, "names faction 3"),
    ("seats 1 faction", 2, "changes of side gives York"),
    ("seats 1 is_rival", True, "Only a solo campaign has rivals"),
    ("enlistments 0 seat", 9, "names player 9"),
    ("battles 0 scenario", None, "counts a deed that its rules lack"),
    ("battles 0 scenario objectives 0 honor", 9, "“honor” is recorded as"),
    ("battles 0 scenario attacker_points", 5, "Battle 1, "),
]


@pytest.fixture
def club(db):
    """Ann has won an objective, and has picked another fief to burn."""
    club = Club()
    give_setting(club)
    battle = club.arrange(club.ann, club.bob)
    set_battle_scenario(by=club.olive, battle=battle, scenario=SCENARIO, attacker=0)
    club.reveal(battle)
    club.report(battle, outcome(deeds=({"scenario-objective-1": 1}, {})))
    club.confirm(battle)
    assert play.pick_other_spoils(battle, Random(1))
    return club


def last_columns(rows, count):
    return [row[-count:] for row in rows]


def test_an_import_works_out_the_same_land_and_names(club):
    holdings, name = land_of(club).holdings, Battle.objects.get().name
    campaign = after_a_round_trip(club.campaign)
    assert (Realm.objects.get().land.holdings, Battle.objects.get().name) == (holdings, name)
    assert campaign.has_factions


def test_a_map_that_is_off_travels_and_names_no_battle(club):
    with writing_unseated(club.campaign.pk) as act:
        act.campaign.has_map = False
        switch_map(act)
    after_a_round_trip(club.campaign)
    assert Battle.objects.get().name == ""


def test_a_solo_campaign_travels_with_its_rivals(db):
    loner = Loner.starting()
    loner.fight(loner.first)
    loner.next_battle()
    campaign = after_a_round_trip(loner.campaign)
    Campaign.objects.update(solo=False)
    assert "is a rival, but this is not a solo campaign" in audit(campaign)[0]


def test_damage_is_refused_with_its_cause(club):
    document = json.loads(exported(club.campaign))
    for path, value, told in DAMAGE:
        with pytest.raises(Refusal, match=told):
            imported(edited(document, path, value))
    with pytest.raises(Refusal, match="at most 20000"):
        imported(edited(document, "land_events", document["land_events"][-1:] * 20_001))
    assert Campaign.with_hidden.count() == 1


def test_land_cannot_be_given_to_a_player_who_has_no_warlord(club):
    add_players(by=club.olive, names=["Dan"])
    with pytest.raises(Refusal, match="names the warlord of player 5"):
        imported(edited(json.loads(exported(club.campaign)), "land_events 0 seat", 5))


def test_the_audit_finds_land_and_factions_that_depart_from_the_record(club):
    assert audit(club.campaign) == []
    Seat.objects.filter(name="Ann").update(faction=None)
    LandChange.objects.last().delete()
    land, faction = audit(club.campaign)
    assert "history of the land" in land
    assert faction == "Ann is in no faction, but the record of changes of side gives York."


def test_the_spreadsheets_end_with_factions_and_fiefs(club):
    campaign = Campaign.objects.get()
    headings, ann, *_ = last_columns(standings_rows(campaign), 2)
    assert (headings, ann) == (["Faction", "Fiefs"], ["York", 1])
    burned = campaign.realm.geography.fief(LandChange.objects.last().fief).name
    name = Battle.objects.get().name
    assert last_columns(battle_rows(campaign), 5) == [
        ["Battle name", "Scenario", "Faction", "Fiefs taken", "Fiefs burned"],
        [name, "The mill", "York", "", burned],
        [name, "The mill", "Lancaster", "", ""],
    ]


def test_the_next_season_has_the_same_setting_and_only_castles(club):
    give_own_map(club)
    following = next_season(club)
    campaign = following.campaign
    old, new = (json.loads(exported(each)) for each in (club.campaign, campaign))
    assert [new[part] for part in ("factions", "scenarios")] == [old[part] for part in ("factions", "scenarios")]
    assert [seat["faction"] for seat in new["seats"]] == [None, 1, 2, 2]
    assert new["realm"]["geography"] == old["realm"]["geography"]
    assert (campaign.introduction, campaign.players_choose_faction) == ("The king is *dead*.", True)
    assert bytes(campaign.pictures.get().large) == COPIES.large
    assert [holding.is_castle for holding in land_of(following).holdings.values() if holding.holder] == [True] * 4
    assert audit(campaign) == []
