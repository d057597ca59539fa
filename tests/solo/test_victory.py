"""Winning the realm, playing on, and correcting the result that won it."""

import pytest

from campaigns.actions.ledger.corrections import amend_result
from campaigns.actions.realm import own_map
from campaigns.actions.warlords.editing import buy
from campaigns.paths import path_to
from campaigns.queries.ledger.audit import audit
from campaigns.queries.realm.own_map import draft_of
from campaigns.rules.realm.placing import Pin
from tests.cast import FRENCH_PROBE, outcome, refused, stamp
from tests.pictures.samples import plain_copies
from tests.realm.cast import give_realm, grid


@pytest.fixture
def victor(loner):
    loner.bring_near_victory(loner.seat)
    loner.fight(loner.first, orders=FRENCH_PROBE)
    return loner


def test_half_the_realm_ends_the_campaign(victor):
    assert not victor.campaign.is_running
    for page in ("", "b/1/", "victory/"):
        assert "The realm is yours" in victor.client.get(victor.url + page).text
    assert victor.client.post(f"{victor.url}next-battle/").url.endswith("/victory/")
    assert audit(victor.campaign) == []


def test_one_who_plays_on_is_not_stopped_again(victor):
    for _ in range(2):
        victor.client.post(f"{victor.url}victory/play-on/")
    victor.fight(victor.next_battle())
    assert victor.campaign.is_running
    assert victor.campaign.chronicle.filter(event__type="played-on").count() == 1


@pytest.mark.parametrize(("winner", "is_running"), [(0, False), (None, True)])
def test_a_correction_decides_whether_the_victory_stands(victor, winner, is_running):
    assert victor.client.post(f"{victor.url}victory/correct/").url.endswith("/b/1/amend/")
    report = outcome(winner, turns=7)
    amend_result(by=victor.viewer, battle=victor.first, report=report, reason="A slip.", version=stamp(victor.first))
    assert victor.campaign.is_running == is_running
    assert audit(victor.campaign) == []


def test_a_purchase_can_win_the_realm(loner):
    loner.fight(loner.first, outcome(turns=8))
    loner.bring_near_victory(loner.seat)
    warlord = loner.seat.warlords.get()
    buy(by=loner.viewer, warlord=warlord, item="esteem", level=1)
    assert not loner.campaign.is_running


def test_a_rival_can_win_and_the_player_can_still_fight_on(loner):
    rival = loner.fight(loner.first, outcome(None)).participants[1]
    loner.bring_near_victory(rival.seat, short=0)
    page = loner.client.post(f"{loner.url}next-battle/", follow=True).text
    assert f"{rival.warlord.name} has won the realm" in page
    loner.client.post(f"{loner.url}victory/play-on/")
    assert loner.next_battle()


def test_a_castle_does_not_win_a_map_that_is_too_small(loner):
    give_realm(loner, grid(2, 1))
    loner.fight(loner.first)
    assert loner.next_battle()


def test_a_map_of_ones_own_is_taken_only_when_it_is_large_enough_to_be_won(loner):
    own_map.set_draft_picture(by=loner.viewer, copies=plain_copies())
    *pins, last = (Pin(f"Fief {number}", 5 * number, 50) for number in range(11))
    for pin in pins:
        own_map.place_fief(by=loner.viewer, pin=pin)
    assert "need 11 fiefs to fight over, so place 1 more fief." in loner.client.get(f"{loner.url}map/own/").text
    with refused("too-few-fiefs"):
        own_map.use_draft(by=loner.viewer, version=draft_of(loner.campaign).stamp)
    own_map.place_fief(by=loner.viewer, pin=last)
    own_map.use_draft(by=loner.viewer, version=draft_of(loner.campaign).stamp)
    assert loner.contest.goal == 6


@pytest.mark.parametrize("route", ["correct_victory", "play_on"])
def test_a_double_press_on_the_victory_page_acts_once(loner, route):
    loner.fight(loner.first)
    loner.bring_near_victory(loner.seat, short=0)
    assert loner.next_battle() is None
    first = loner.client.post(path_to(route, loner.campaign.slug))
    entries = loner.campaign.chronicle.count()
    second = loner.client.post(path_to(route, loner.campaign.slug))
    assert (second.url, loner.campaign.chronicle.count()) == (first.url, entries)
