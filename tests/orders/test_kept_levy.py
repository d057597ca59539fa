"""A levy that carries over from a battle called off."""

import re
from importlib import import_module

import pytest
from django.apps import apps

from campaigns import ambient
from campaigns.actions.battles import setup
from campaigns.actions.orders import commands
from campaigns.actions.rulebooks import revise_rules
from campaigns.actions.seats import players, status
from campaigns.management.demo.play import reloaded
from campaigns.models import Levy
from campaigns.queries.battles.proofs import participant_proofs
from campaigns.queries.ledger.audit import audit
from campaigns.rules.orders import levy
from tests.battles.test_fair_play import shell
from tests.cast import Club, buy, envelope, grant, levy_by, stamp
from tests.exports import exported
from tests.reading import html_of, words
from tests.transfer.seasons import imported
from tests.trust.world import START, undone


def carry_over(club, dice):
    """Call off a battle of Ann's, for which she has rolled any `dice`, and give her another."""
    battle = club.arrange(club.ann, club.bob)
    if dice:
        club.roll(battle, 0, dice)
    setup.call_off(by=club.olive, battle=battle, reason="Snow.", version=stamp(battle))
    return club.arrange(club.ann, club.cat)


def reissue(club):
    return status.reissue_seat(by=club.olive, seat=club.ann.seat, tenure=1)


def rival(club, battle):
    return club.cat


def new_holder(club, battle):
    return club.claim(reissue(club))


def new_holder_with_real_dice(club, battle):
    revise_rules(by=club.olive, rules=levy_by(club.campaign.rules, "table-dice"), version=1)
    return new_holder(club, battle)


def proxy(club, battle):
    reissue(club)
    setup.act_for(by=club.olive, participant=reloaded(battle).participants[0])
    return club.olive


def seen_by(who, dice):
    with undone(), ambient.scripted(1, START):
        club = Club()
        viewer = who(club, carry_over(club, dice))
        paths = ["", "b/1/", "b/2/", "b/2/proof/", "w/2/"]
        if who is not rival:
            paths.append("w/2/edit/")
        return [re.sub("[0-9a-f]{16,}", "", words(html_of(viewer, club.url + path))) for path in paths]


@pytest.mark.parametrize("who", [rival, new_holder, new_holder_with_real_dice, proxy])
def test_no_one_else_learns_the_dice_or_that_there_are_any(db, who):
    assert seen_by(who, [1, 2, 1]) == seen_by(who, [5, 5, 4]) == seen_by(who, None)


def test_a_new_holder_gets_the_same_dice_and_then_keeps_them_as_his_own(club):
    battle = carry_over(club, [1, 2, 1])
    holder = new_holder(club, battle)
    club.roll(battle, 0)
    assert envelope(holder, battle, 0).faces == ("1", "2", "1")
    again = carry_over_from(club, battle)
    assert "it makes 15 AP" in words(html_of(holder, again.get_absolute_url()))


def carry_over_from(club, battle):
    setup.call_off(by=club.olive, battle=battle, reason="Snow.", version=stamp(battle))
    return club.arrange(club.ann, club.bob)


def test_of_two_organizers_only_the_one_on_record_sees_what_an_unclaimed_seat_keeps(club):
    players.set_organizer(by=club.olive, seat=club.cat.seat, is_organizer=True)
    reissue(club)
    battle = club.arrange(club.ann, club.bob)
    setup.act_for(by=club.olive, participant=reloaded(battle).participants[0])
    commands.roll_levy(by=club.olive, participant=reloaded(battle).participants[0])
    again = carry_over_from(club, battle)
    setup.act_for(by=club.olive, participant=reloaded(again).participants[0])
    told = ["carries over" in html_of(viewer, again.get_absolute_url()) for viewer in (club.olive, club.cat)]
    assert told == [True, False]


def test_dice_that_a_change_of_rules_will_alter_are_not_shown_as_kept(club, rules):
    battle = carry_over(club, [1, 2, 1])
    revise_rules(by=club.olive, rules=levy_by(rules, "cards"), version=1)
    assert "Draw the levy" in html_of(club.ann, battle.get_absolute_url())


def change_die(club, sides):
    campaign = club.campaign
    changed = campaign.rules.model_copy(update={"levy": campaign.rules.levy.model_copy(update={"sides": sides})})
    revise_rules(by=club.olive, rules=changed, version=campaign.rules_number)


@pytest.mark.parametrize("sides", [4, 6, 20])
@pytest.mark.parametrize("changes_hands", [False, True])
def test_it_stays_as_it_fell_under_a_die_that_can_show_it(club, sides, changes_hands):
    battle = carry_over(club, [1, 4, 1])
    change_die(club, sides)
    holder = new_holder(club, battle) if changes_hands else club.ann
    assert ("it makes 17 AP" in words(html_of(holder, battle.get_absolute_url()))) != changes_hands
    club.roll(battle, 0)
    assert envelope(holder, battle, 0).faces == ("1", "4", "1")
    assert audit(club.campaign) == []


def test_a_die_added_later_is_of_the_new_size_and_the_whole_levy_can_be_proved(club):
    battle = carry_over(club, [1, 4, 1])
    change_die(club, 20)
    grant(club, club.ann, 100)
    buy(club, club.ann, "rank")
    fight = club.reveal(battle)
    opened = fight.participants[0].levy
    command = participant_proofs(fight)[0].levy_command
    assert opened["faces"] == ["1", "4", "1", str(levy.drawn(opened["seed"], 4, 20) + 1)]
    assert shell(command).split() == opened["faces"]
    proof = words(html_of(club.bob, f"{battle.get_absolute_url()}proof/"))
    assert "Every check passes" in proof
    assert "its dice had 5, 5, 5 and 20 sides" in proof
    assert audit(imported(exported(club.campaign)).campaign) == []


def test_it_is_rolled_anew_under_a_die_that_cannot_show_it(club):
    battle = carry_over(club, [5, 5, 5])
    change_die(club, 4)
    assert "Roll the levy" in html_of(club.ann, battle.get_absolute_url())
    club.roll(battle, 0)
    assert "5" not in envelope(club.ann, battle, 0).faces
    assert audit(club.campaign) == []


def test_the_upgrade_finds_the_die_of_a_levy_rolled_before_it(club):
    battle = carry_over(club, [1, 4, 1])
    change_die(club, 20)
    Levy.objects.update(sides=[])
    import_module("campaigns.migrations.0009_sides_of_kept_dice").find_sides(apps, None)
    assert "it makes 17 AP" in words(html_of(club.ann, battle.get_absolute_url()))
