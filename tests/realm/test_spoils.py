"""A battle's spoils and name: on its page, in the chronicle, the adviser and a correction's preview."""

from functools import partial

import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.actions.battles import setup
from campaigns.actions.battles.army_corrections import mend_list
from campaigns.actions.battles.naming import name_battle
from campaigns.actions.ledger.corrections import amend_result, void_result
from campaigns.actions.realm.exchanges import exchange_spoils
from campaigns.actions.results.recording import strike_record
from campaigns.management.demo.play import reloaded
from campaigns.models import Battle, LandChange, LandEvent, Realm
from campaigns.queries.battles.names import name_version
from campaigns.queries.history.chronicle import page_of_headlines
from campaigns.queries.ledger.audit import audit
from campaigns.queries.realm.audit import land_problems
from campaigns.queries.realm.exchanges import ExchangeOffer
from campaigns.queries.realm.spoils import forecasts, with_spoils
from campaigns.rules.results import honor
from tests.cast import grant, outcome, refused, signed_in, stamp, told
from tests.ledger.previews import preview
from tests.realm.cast import give_realm, grid, land_of
from tests.realm.histories import record, recorded_report

pytestmark = pytest.mark.django_db


@pytest.fixture
def won(club):
    """The castles are fiefs 1, 12, 6 and 9 of a row, and Ann's probe has taken fief 11."""
    give_realm(club, grid(12, 1))
    return record(club, club.ann, club.bob)


def offer(battle):
    fight = reloaded(battle)
    return ExchangeOffer(fight, fight.participants[0], Realm.objects.get())


def exchange(by, battle, fief=8, version=None):
    exchange_spoils(by=by, battle=battle, returned=11, fief=fief, version=version or offer(battle).version)


def read(viewer, url):
    return signed_in(viewer).get(url, follow=True).content.decode()


def voiding(club, battle):
    return partial(void_result, by=club.olive, battle=battle, reason="Wrong.", version=stamp(battle))


def test_the_page_tells_the_spoils_to_all_and_offers_an_exchange_only_to_the_winner(club, won):
    for viewer in (club.ann, club.bob, club.olive):
        page = read(viewer, won.get_absolute_url())
        assert "Amaury took Fief 11, which no one held." in page
        assert ("Pick other spoils" in page) == (viewer is club.ann)


def test_an_exchange_acts_once_renames_the_battle_and_is_on_the_record(club, won):
    sent = {"returned": 11, "fief": 8, "version": offer(won).version}
    for _ in range(2):
        page = signed_in(club.ann).post(f"{won.get_absolute_url()}spoils/", sent, follow=True).content.decode()
        assert "You have given up Fief 11, and picked Fief" in page
    assert land_of(club).fiefs_of(2) == [8, 12]
    assert reloaded(won).battle.name == "The march on Fief 8"
    assert told(club).count("Amaury chose Fief 8 as spoils, in place of Fief 11.") == 1
    assert land_problems(club.campaign) == []


def test_no_one_else_can_exchange_for_him(club, won):
    with pytest.raises(PermissionDenied):
        exchange(club.olive, won)
    with refused("no-spoils"):
        exchange(club.bob, won)
    with refused("not-allowed"):
        exchange(club.ann, won, fief=1)


def test_an_exchange_is_refused_if_the_land_has_changed(club, won):
    version = offer(won).version
    record(club, club.cat, club.bob)
    with refused("stale"):
        exchange(club.ann, won, fief=3, version=version)


def test_rolling_again_ends_his_chance_and_no_one_else_can_tell(club, won):
    later = club.arrange(club.ann, club.cat)
    assert not offer(won).obstacle
    club.roll(later, 0)
    with refused("moved-on"):
        exchange(club.ann, won)
    assert "Pick other spoils" not in read(club.ann, won.get_absolute_url())
    assert "no spoils from this battle" in read(club.bob, f"{won.get_absolute_url()}spoils/")
    setup.call_off(by=club.olive, battle=later, reason="Rain.", version=stamp(later))
    assert offer(won).obstacle.code == "moved-on"


def test_the_roll_for_the_battle_itself_does_not_count(club, won):
    record(club, club.bob, club.cat, "invade")
    assert not offer(club.fight(club.ann, club.bob).battle).obstacle


def test_a_later_recorded_game_ends_his_chance_unless_it_is_struck_out(club, won):
    later = record(club, club.cat, club.ann, by=club.cat)
    assert offer(won).obstacle.code == "moved-on"
    strike_record(by=club.ann, battle=later)
    assert not offer(won).obstacle


def test_a_preview_shows_the_land_that_moves_and_the_exchanges_that_lapse(club, won):
    exchange(club.ann, won)
    consequences = preview(club.fresh(club.olive), voiding(club, won))
    assert consequences.land.fiefs == [("Fief 8", "held by Amaury", "held by no one")]
    assert consequences.land.lapses == ["Ann’s choice of Fief 8 in place of Fief 11 lapses."]
    assert "Fief 8" in repr(consequences.gist)
    assert land_of(club).fiefs_of(2) == [8, 12]
    voiding(club, won)()
    assert "Ann’s choice of Fief 8 in place of Fief 11 has lapsed." in told(club)
    assert LandEvent.objects.filter(kind="exchange").exists()


def test_the_chronicle_tells_of_land_as_the_record_now_stands(club, won):
    url = f"{club.url}chronicle/"
    assert "Amaury took Fief 11" in read(club.cat, url)
    report = recorded_report(["raid", "probe"], winner=1)
    amend_result(by=club.olive, battle=won, report=report, reason="Wrong.", version=stamp(won))
    page = read(club.cat, url)
    assert ("Amaury took" in page, page.count("Bleddyn took Fief 5")) == (False, 1)
    voiding(club, won)()
    assert " took Fief" not in read(club.cat, url)


def test_the_land_in_the_headlines_costs_one_query(club, won):
    record(club, club.cat, club.ann)
    campaign = reloaded(won).battle.campaign
    lines, realm = page_of_headlines(campaign), Realm.objects.get()
    with CaptureQueriesContext(connection) as queries:
        text = " ".join(line.text for line in with_spoils(campaign, lines, realm))
    assert (len(queries), text.count(" took Fief")) == (1, 2)
    with CaptureQueriesContext(connection) as queries:
        assert "Amaury took Fief 11" in read(club.cat, club.url)
    assert sum('FROM "campaigns_realm"' in query["sql"] for query in queries) == 1


def test_the_adviser_says_what_each_stance_would_take(club, won):
    battle = club.arrange(club.bob, club.ann)
    club.roll(battle, 0)
    page = read(club.bob, battle.get_absolute_url())
    assert "Would burn Fief 11" in page
    assert forecasts(reloaded(battle).participants[0])["invade"] == "Would take Fief 11 and Fief 5"


def test_a_purchase_says_that_it_brings_a_fief_and_then_names_it(club, won):
    grant(club, club.cat, 100)
    warlord = club.warlord(club.cat)
    url = f"{warlord.get_absolute_url()}advance/"
    assert read(club.cat, url).count("It brings a fief.") == 2
    page = signed_in(club.cat).post(url, {"item": "esteem", "level": warlord.esteem + 1}, follow=True)
    assert "and with it the fief of Fief 8." in page.content.decode()


def test_a_forfeit_moves_nothing_and_an_heir_keeps_the_lands(club, won):
    before = land_of(club).holdings
    battle = club.arrange(club.bob, club.cat)
    setup.award_forfeit(by=club.olive, battle=battle, winner=0, reason="Absent.", version=stamp(battle))
    assert land_of(club).holdings == before
    club.fight(club.bob, club.ann, outcome(fates=("field", "killed")))
    assert land_of(club).fiefs_of(2) == [11, 12]


def test_a_mended_list_that_changes_honor_reaches_the_ledger_and_the_land(club, won, monkeypatch):
    fight = club.fight(club.bob, club.cat)
    earned = club.honor(club.bob).earned
    monkeypatch.setattr(honor, "odds_bonus", lambda rules, armies, side: 3 if len(armies[1].stands) == 2 else 0)
    smaller = {"stands": {"warlord": 1, "knights": 3}, "dismounted": {}}
    mend_list(by=club.olive, participant=fight.participants[1], reason="Lost.", version=fight.battle.stamp, **smaller)
    assert club.honor(club.bob).earned == earned + 3
    assert audit(club.campaign) == []


def test_a_given_name_stands_until_it_is_cleared(club, won):
    url = f"{won.get_absolute_url()}name/"
    sent = {"name": "<b>Bloody</b> Ford", "version": name_version(won)}
    for _ in range(2):
        signed_in(club.bob).post(url, sent)
    assert told(club).count("Bob named battle 1 “<b>Bloody</b> Ford”.") == 1
    for place in (won.get_absolute_url(), f"{club.url}battles/", club.warlord(club.ann).get_absolute_url()):
        assert "&lt;b&gt;Bloody&lt;/b&gt; Ford" in read(club.cat, place)
    with refused("stale"):
        name_battle(by=club.ann, battle=won, name="Other", version=sent["version"])
    with pytest.raises(PermissionDenied):
        name_battle(by=club.cat, battle=won, name="Other", version=sent["version"])
    name_battle(by=club.olive, battle=won, name="", version=name_version(reloaded(won).battle))
    assert reloaded(won).battle.name == "The march on Fief 11"


def test_with_the_map_off_no_page_asks_for_the_realm(club):
    battle = record(club, club.ann, club.bob)
    with CaptureQueriesContext(connection) as queries:
        for url in (battle.get_absolute_url(), f"{club.url}chronicle/"):
            assert "spoils" not in read(club.ann, url)
    assert not [query for query in queries if "_realm" in query["sql"] or "_landchange" in query["sql"]]


def test_the_audit_finds_land_that_differs_from_the_replay(club, won):

    Realm.objects.update(holdings=Realm.objects.get().holdings.replace('"1":[1,', '"1":[2,'))
    LandChange.objects.filter(fief=11).delete()
    Battle.objects.update(name_from_spoils="")
    assert land_problems(club.campaign) == [
        "The fief of Fief 1 is not held as the record says.",
        "The history of the land departs from the record at change 5.",
        "Battle 1 is not named after its spoils.",
    ]
