"""Rivals: how they are raised, played and kept out of the players' pages."""

from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from campaigns.actions.battles import setup
from campaigns.actions.campaign.lifecycle import found_campaign
from campaigns.actions.campaign.settings import CampaignSettings
from campaigns.actions.ledger.corrections import amend_result, void_result
from campaigns.actions.orders import commands
from campaigns.actions.seats import links
from campaigns.actions.warlords.editing import create_warlord
from campaigns.management.demo.play import reloaded
from campaigns.models import Campaign, LedgerEntry, User
from campaigns.paths import path_to
from campaigns.queries.ledger.audit import audit
from campaigns.queries.solo.contest import Contest
from campaigns.rules.results import bounds
from campaigns.rules.results.report import Fielded
from campaigns.rules.rulebooks.shipped import shipped_rules
from campaigns.rules.solo.off_table import drawn_report
from campaigns.rules.solo.tactics import tactics
from campaigns.rules.warlords.advancement import Estate
from tests.cast import first_release_rules, outcome, refused, signed_in, stamp
from tests.exports import exported
from tests.solo.cast import Loner
from tests.transfer.seasons import less_import, moved


@pytest.mark.parametrize("count", [3, 5])
def test_each_rival_has_a_castle_and_one_of_the_chosen_domains(db, count):
    contest = Loner.starting(enemy_domains=["scots", "welsh"], rivals=count).contest
    assert len(contest.rivals) == count
    assert {rival.domain for rival in contest.rivals} == {"scots", "welsh"}
    assert {each.fiefs for each in contest.contenders} == {1}


def test_no_one_can_be_invited_to_a_rivals_seat_or_act_for_it(loner):
    rival = reloaded(loner.first).participants[1]
    assert links.invite(by=loner.viewer) == []
    assert loner.client.get(f"{loner.url}p/{rival.seat.number}/").status_code == 404
    assert loner.client.get(f"{loner.url}w/{rival.warlord.number}/advance/").status_code in (403, 404)
    with refused("seat-claimed"):
        setup.act_for(by=loner.viewer, participant=rival)
    for page in ("", "desk/", "players/", "b/1/", f"w/{rival.warlord.number}/"):
        text = loner.client.get(loner.url + page, follow=True).text
        assert "not claimed" not in text
        assert "Give orders for" not in text


def test_no_battle_can_be_set_up_that_would_wait_for_a_rival(loner):
    first, second = (rival.seat for rival in loner.contest.rivals[:2])
    with refused("rival-in-duel"):
        setup.arrange_battle(by=loner.viewer, first=first, second=second)


def test_a_rivals_orders_and_tactics_are_secret_until_the_reveal(loner):
    commands.roll_levy(by=loner.viewer, participant=reloaded(loner.first).participants[0])
    rival = reloaded(loner.first).participants[1]
    assert rival.is_sealed
    assert not rival.stance
    assert "Tactics:" not in loner.client.get(f"{loner.url}b/1/").text
    loner.reveal(loner.first)
    rival = reloaded(loner.first).participants[1]
    line = tactics(rival.stance, rival.motivation, 1, "Tristan")
    for page in ("", "table/", "sheet/"):
        assert loner.client.get(f"{loner.url}b/1/{page}").text.count(line) == 1


def test_an_organizers_own_stance_gets_a_general_line():
    assert tactics("siege", "heroic", 3, "Odo") == tactics("raid", "pious", 3, "Odo")


def test_a_double_tap_makes_one_battle_in_one_new_round(loner):
    loner.fight(loner.first)
    assert "Next battle" in loner.client.get(f"{loner.url}b/1/").text
    first, second = (loner.client.post(f"{loner.url}next-battle/").url for _ in range(2))
    assert first == second
    assert loner.campaign.round_number == 2
    page = loner.client.get(first).text
    assert "Roll the levy" in page
    assert "Meanwhile" in page


def test_the_player_may_choose_the_rival(loner):
    again = loner.fight(loner.first).participants[1].seat
    with refused("no-rival"):
        loner.next_battle(loner.seat.number)
    assert reloaded(loner.next_battle(again.number)).participants[1].seat == again


def test_calling_a_battle_off_gives_the_rivals_no_turn(loner):
    setup.call_off(by=loner.viewer, battle=loner.first, reason="No time.", version=stamp(loner.first))
    assert loner.next_battle().round.number == 1
    assert loner.campaign.battles.count() == 2


def test_rivals_fight_rise_and_die_and_corrections_still_work(loner):
    battle = loner.first
    met = []
    for fate in ("killed", "captured", "withdrew", "withdrew"):
        met.append(loner.fight(battle, outcome(fates=("field", fate))).participants[1].seat)
        battle = loner.next_battle()
    assert all(first != second for first, second in pairwise(met))
    assert met[0].warlords.get(heads_line=True).generation > 1
    assert LedgerEntry.objects.filter(seat__is_rival=True, item="esteem").exists()
    off_table = loner.campaign.battles.exclude(played_on=None).order_by("number")
    assert [each.round.number for each in off_table] == [1, 2, 3, 4]
    assert "fought off the table" in loner.client.get(off_table[0].get_absolute_url()).text
    assert audit(loner.campaign) == []
    void_result(by=loner.viewer, battle=off_table[0], reason="No.", version=stamp(off_table[0]))
    amend_result(by=loner.viewer, battle=loner.first, report=outcome(), reason="Alive.", version=stamp(loner.first))
    loner.fight(battle)
    assert audit(loner.campaign) == []
    data, imported = moved(loner.campaign)
    assert less_import(exported(imported)) == less_import(data)


@pytest.mark.parametrize("rules", [shipped_rules(), first_release_rules()], ids=["shipped", "first"])
def test_every_drawn_result_is_one_that_could_be_reported(rules):
    chance = Random(1)
    army = Fielded("Odo", "heroic", rules.stances[0], rules.domains[0], {}, side=0, is_recorded=True)
    armies = [army, replace(army, side=1)]
    for _ in range(200):
        report = drawn_report(rules, [Estate(chance.randint(1, 6)), Estate(3)], chance)
        assert bounds.problems(rules, armies, report) == []


def test_a_rivals_domain_can_be_changed_but_not_from_a_stale_tab(loner):
    fields = {f"rival{rival.seat.number}": "seljuk-turks" for rival in loner.contest.rivals}
    url = f"{loner.url}rivals/"
    assert "were changed after" in loner.client.post(url, fields | {"version": "old"}).text
    loner.client.post(url, fields | {"version": loner.contest.domains_version})
    assert loner.fight(loner.first).participants[1].domain == "seljuk-turks"
    assert audit(loner.campaign) == []


def test_a_solo_campaign_without_rivals_goes_on_and_is_offered_them(db):
    viewer = found_campaign(user=User.objects.create_user("old"), settings=CampaignSettings("Old"), founder="Tristan")
    Campaign.objects.update(solo=True, has_map=False)
    create_warlord(by=viewer, seat=viewer.seat, name="Tristan", motivation="heroic", domain="welsh")
    client = signed_in(viewer)
    assert "House warlord" in client.post("/c/old/next-battle/", follow=True).text
    assert "Add rivals" in client.get("/c/old/").text
    for _ in range(2):
        assert "The contest for the realm" in client.post("/c/old/rivals/add/", follow=True).text
    assert len(Contest(Campaign.objects.get()).rivals) == 4
    assert audit(Campaign.objects.get()) == []


def test_a_lone_player_is_offered_no_pairings_sheet_and_no_pin(loner):
    slug = loner.campaign.slug
    assert "Print the pairings" not in loner.client.get(path_to("battles", slug)).text
    own_page = loner.client.get(path_to("seat", slug, loner.seat.number)).text
    assert ("Rename the player" in own_page, "PIN" in own_page) == (True, False)


def test_a_finished_battle_leads_on_to_the_one_that_waits(loner):
    loner.fight(loner.first)
    ahead = loner.next_battle()
    assert f'href="{ahead.get_absolute_url()}"' in loner.client.get(loner.first.get_absolute_url()).text
    assert "Your next battle is waiting" not in loner.client.get(loner.url).text


def test_a_stale_tab_is_told_that_its_choice_of_rival_came_too_late(loner):
    loner.fight(loner.first)
    met, other = (rival.seat.number for rival in loner.contest.rivals[:2])
    loner.next_battle(met)
    pages = [loner.client.post(f"{loner.url}next-battle/", {"rival": each}, follow=True).text for each in (met, other)]
    assert ["already have a battle ahead" in page for page in pages] == [False, True]
