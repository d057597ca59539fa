"""“We’re playing now”."""

import json
from datetime import timedelta

import pytest
from django.test import Client

from campaigns import ambient
from campaigns.actions.battles import setup
from campaigns.actions.campaign import ending
from campaigns.actions.campaign.settings import CampaignSettings, change_settings
from campaigns.actions.rounds import publishing
from campaigns.actions.rounds.pickups import play_now
from campaigns.actions.seats.status import set_status
from campaigns.management.demo.play import reloaded
from campaigns.models import Battle, Bye, Seat
from campaigns.queries.ledger.audit import audit
from campaigns.queries.rounds.pairings import number_to_pair
from campaigns.queries.rounds.pickups import code_of
from campaigns.queries.rounds.roll_call import roll_call
from tests.cast import Club, outcome, refused, signed_in, stamp, told
from tests.exports import exported
from tests.rounds.test_pairings import publish
from tests.rounds.test_rounds import finish
from tests.transfer.seasons import VERSION_1, imported, less_import, moved
from tests.trust.world import campaign_writes


def ask(asker, asked, code=""):
    return play_now(by=asker, rival=asked.seat, code=code)


def agreed(first, second):
    ask(first, second)
    return ask(second, first)


def code(viewer, minutes_ago=0):
    return code_of(viewer.seat, ambient.now() - timedelta(minutes=minutes_ago))


def status(battle):
    return reloaded(battle).battle.status


def closed_round(club):
    """Cat has its bye."""
    [battle] = publish(club, (club.ann, club.bob), left_over=[club.cat])
    finish(club, battle)
    publishing.close_round(by=club.olive, number=1)


def test_two_who_pick_each_other_get_one_battle_however_often_they_press(club):
    battle = ask(club.ann, club.bob)
    assert ask(club.ann, club.bob) == battle
    assert status(battle) == "challenge"
    assert ask(club.bob, club.ann) == ask(club.bob, club.ann) == battle
    assert status(battle) == "orders"
    assert Battle.objects.count() == 1


def test_two_who_have_a_battle_ahead_are_led_to_it_though_it_is_of_an_earlier_round(club):
    [battle] = publish(club, (club.ann, club.bob))
    publish(club, (club.olive, club.cat))
    assert ask(club.ann, club.bob) == battle
    club.reveal(battle)
    assert ask(club.bob, club.ann, code(club.ann)) == battle


def test_a_code_starts_the_battle_at_once_and_is_then_spent(club):
    shown = code(club.ann, minutes_ago=14)
    battle = ask(club.bob, club.ann, shown)
    assert status(battle) == "orders"
    assert reloaded(battle).challenger.seat == club.ann.seat
    assert status(ask(club.cat, club.ann, shown)) == "challenge"


def test_a_code_that_is_old_or_anothers_or_nonsense_only_asks(club):
    codes = {club.bob.seat: code(club.ann, minutes_ago=31), club.cat.seat: code(club.cat), club.olive.seat: "é\0"}
    for viewer in (club.bob, club.cat, club.olive):
        assert status(ask(viewer, club.ann, codes[viewer.seat])) == "challenge"


def test_only_a_member_can_use_a_code_and_opening_it_changes_nothing(db):
    club = Club(public=True)
    url = f"{club.url}p/2/play/?code={code(club.ann)}"
    assert Client().get(url).status_code == Client().post(url, {"code": code(club.ann)}).status_code == 403
    bob = signed_in(club.bob)
    with campaign_writes() as writes:
        assert "Ann is ready" in bob.get(url).text
        assert "old, or has been used" in bob.get(url + "0").text
    assert not writes
    assert "your own code" in signed_in(club.ann).get(url, follow=True).text


def test_the_poll_turns_the_page_over_only_for_a_new_game(club):
    ann = signed_in(club.ann)
    assert ann.get(f"{club.url}play/poll/?after=0").status_code == 204
    battle = ask(club.bob, club.ann)
    assert ann.get(f"{club.url}play/poll/?after=0")["HX-Redirect"] == battle.get_absolute_url()
    for after in ("1", "x", ""):
        assert ann.get(f"{club.url}play/poll/?after={after}").status_code == 204


def test_before_round_1_it_uses_up_no_round_and_both_are_still_paired(db):
    club = Club(planned_rounds=1)
    finish(club, agreed(club.ann, club.bob))
    roll = roll_call(club.campaign)
    assert (roll.number, roll.expected) == (1, [1, 2, 3, 4])
    assert roll.pairs([2, 3])[0].notes == ["A rematch"]
    with refused("no-battle"):
        publish(club)
    publish(club, (club.ann, club.cat), (club.bob, club.olive))


def test_between_rounds_it_opens_no_round_and_holds_none_open(club):
    [paired] = publish(club, (club.ann, club.bob), left_over=[club.cat])
    battle = agreed(club.cat, club.olive)
    finish(club, paired)
    publishing.close_round(by=club.olive, number=1)
    assert club.honor(club.cat).earned == 4
    assert Bye.objects.get().seat == club.cat.seat
    assert reloaded(agreed(club.ann, club.bob)).battle.round.number == 1
    assert number_to_pair(club.campaign) == 2
    assert roll_call(club.campaign).players[4].notes == [f"Has battle {battle.number} still to fight"]
    assert audit(club.campaign) == []


def test_after_the_last_planned_round_it_makes_the_round_trip_and_the_campaign_can_end(db):
    club = Club(planned_rounds=1)
    closed_round(club)
    agreed(club.ann, club.cat)
    ask(club.bob, club.olive)
    assert club.campaign.round_number == 1
    data = exported(club.campaign)
    ending.end_campaign(by=club.olive, call_off=True)
    with refused("campaign-over"):
        ask(club.ann, club.bob)
    campaign = imported(data).campaign
    assert campaign.pickup_games
    assert campaign.battles.exclude(pickup=None).count() == 2
    data, campaign = moved(campaign)
    assert less_import(exported(campaign)) == less_import(data)


def test_it_takes_the_days_to_confirm_but_not_the_dates_of_its_round(club):
    publish(club, (club.ann, club.bob), orders_due=ambient.now() + timedelta(minutes=5), confirm_days=2)
    battle = reloaded(agreed(club.cat, club.olive)).battle
    assert (battle.orders_due, battle.wake_at, battle.confirm_days) == (None, None, 2)


def test_one_that_is_declined_can_be_asked_again(club):
    battle = ask(club.ann, club.bob)
    setup.answer_challenge(by=club.bob, battle=battle, accept=False)
    assert ask(club.ann, club.bob) != battle


@pytest.mark.parametrize("away", [Seat.Status.RESTING, Seat.Status.RETIRED])
def test_one_who_is_away_neither_asks_nor_is_asked(club, away):
    set_status(by=club.olive, seat=club.bob.seat, status=away)
    for pair in ((club.ann, club.bob), (club.bob, club.ann)):
        with refused("away"):
            ask(*pair)
    assert "Bleddyn" not in signed_in(club.ann).get(f"{club.url}play/").text
    assert "playing now" not in signed_in(club.bob).get(club.url).text


def test_it_is_a_setting_that_is_on_in_new_campaigns_and_off_in_old_files(club):
    ann = signed_in(club.ann)
    assert f"{club.url}play/" in ann.get(club.url).text
    document = json.loads(exported(club.campaign))
    del document["campaign"]["pickup_games"]
    for data in (json.dumps(document).encode(), VERSION_1.read_bytes()):
        assert not imported(data).campaign.pickup_games
    change_settings(by=club.olive, settings=CampaignSettings("The Marches", pickup_games=False))
    assert "Olive turned “We’re playing now” off." in told(club)
    assert f"{club.url}play/" not in ann.get(club.url).text
    with refused("no-pickup-games"):
        ask(club.ann, club.bob)


def test_it_leaves_a_closed_rounds_bye_as_it_was_paid(club):
    closed_round(club)
    finish(club, agreed(club.ann, club.olive), outcome(deeds=({"units": 2}, {"units": 2})))
    forfeited = agreed(club.bob, club.olive)
    setup.award_forfeit(by=club.olive, battle=forfeited, winner=0, reason="Left.", version=stamp(forfeited))
    assert "so it earns no honor" in signed_in(club.bob).get(forfeited.get_absolute_url()).text
    assert club.honor(club.cat).earned == 4
    assert audit(club.campaign) == []


def test_it_does_not_count_against_the_limit_on_challenges(db):
    club = Club(challenges=1)
    agreed(club.ann, club.bob)
    setup.challenge(by=club.ann, rival=club.cat.seat)
    ask(club.ann, club.olive)
    assert club.campaign.battles.count() == 3
    with refused("challenge-limit"):
        setup.challenge(by=club.ann, rival=club.olive.seat)


def test_allies_in_a_battle_that_waits_can_play_each_other(club):
    allied = club.arrange_allied([club.ann, club.cat], [club.bob])
    assert ask(club.ann, club.cat) != allied
