import pytest
from django.core.exceptions import PermissionDenied

from campaigns.actions.battles import army_corrections, setup
from campaigns.actions.orders import commands
from campaigns.actions.results import reporting
from campaigns.actions.rulebooks import revise_rules
from campaigns.actions.warlords import editing
from campaigns.management.demo.play import reloaded
from campaigns.queries.standings import standings
from campaigns.queries.table_mode.ambushes import ambushes_seen
from campaigns.rules.orders.army import Orders
from tests.cast import (
    FRENCH_AMBUSH,
    FRENCH_PROBE,
    FRENCH_RAID,
    Club,
    buy,
    envelope,
    grant,
    levy_by,
    outcome,
    refused,
    stamp,
    told,
)


def test_a_levy_is_rolled_once(club, battle):
    club.roll(battle, 0, [2, 3, 5])
    club.roll(battle, 0)
    assert envelope(club.ann, battle, 0).faces == ("2", "3", "5")
    assert envelope(club.ann, battle, 0).muster.points == 2100


def test_no_one_else_can_roll_seal_or_read_his_orders(club, battle):
    club.seal(battle, 0)
    participant = reloaded(battle).participants[0]
    for other in (club.bob, club.olive, club.cat):
        assert envelope(other, battle, 0) is None
        with pytest.raises(PermissionDenied):
            commands.seal_orders(by=other, participant=participant, orders=FRENCH_RAID, version=1)


def test_an_illegal_list_is_refused(club, battle):
    with refused("under-minimum"):
        club.seal(battle, 0, Orders("raid", {"warlord": 1, "knights": 2}))
    assert not reloaded(battle).participants[0].is_sealed


def test_orders_can_be_replaced_until_the_reveal_but_not_from_a_stale_tab(club, battle):
    club.roll(battle, 0, [5, 5, 5])
    club.seal(battle, 0, FRENCH_RAID)
    with refused("stale-orders"):
        club.seal(battle, 0, FRENCH_PROBE, version=0)
    club.seal(battle, 0, FRENCH_PROBE, version=1)
    club.seal(battle, 1)
    assert reloaded(battle).participants[0].stance == "probe"
    with refused("orders-closed"):
        club.seal(battle, 0, FRENCH_RAID, version=2)


def test_a_roll_and_a_draft_move_nothing_that_others_can_see(club, battle):
    before = stamp(battle), club.campaign.stamp, told(club)
    club.roll(battle, 0)
    commands.save_draft(by=club.ann, participant=reloaded(battle).participants[0], orders=FRENCH_RAID, version=0)
    assert (stamp(battle), club.campaign.stamp, told(club)) == before


def test_while_mustered_he_can_neither_buy_nor_muster_again(club, battle):
    grant(club, club.ann, 5)
    second = club.arrange(club.ann, club.cat)
    club.roll(battle, 0)
    with refused("mustered"):
        buy(club, club.ann, "esteem")
    with refused("mustered"):
        club.roll(second, 0)


def test_a_report_counts_only_once_the_other_side_confirms(club, battle):
    club.reveal(battle)
    club.report(battle)
    assert {row.record.earned for row in standings(club.campaign)} == {0}
    with refused("own-report"):
        club.confirm(battle, 0)
    club.confirm(battle)
    leaders = standings(club.campaign)[:2]
    assert [(row.warlord.name, row.record.earned) for row in leaders] == [("Amaury", 6), ("Bleddyn", 2)]
    before = told(club)
    club.confirm(battle)
    assert (told(club), club.honor(club.ann)) == (before, (6, 6))
    with refused("not-at-table"):
        club.report(battle, outcome(turns=6), revision=1)


def test_changes_sent_back_are_a_dispute_until_one_version_is_accepted(club, battle):
    club.reveal(battle)
    club.report(battle)
    club.report(battle, outcome(1, fates=("withdrew", "field")), index=1, revision=1)
    assert reloaded(battle).battle.status == "disputed"
    with refused("stale-report"):
        club.confirm(battle, 0, revision=1)
    club.confirm(battle, 0, revision=2)
    assert club.honor(club.bob) == (6, 6)


def test_the_organizer_confirms_for_an_absent_player_on_the_record(club):
    battle = club.arrange(club.olive, club.ann)
    club.reveal(battle)
    club.report(battle)
    reporting.confirm_result(by=club.olive, battle=battle, revision=1)
    assert reloaded(battle).battle.marks == [
        "An organizer decided this in their own battle. Olive, as organizer, confirmed the report for Ann."
    ]


def test_an_ambush_stays_secret_until_its_owner_springs_it_or_the_result_is_confirmed(club, battle):
    fight = club.reveal(battle, FRENCH_AMBUSH)
    troops_seen = [ambushes_seen(viewer, fight)[0].troop for viewer in (club.ann, club.bob, club.olive)]
    assert troops_seen == ["spearmen", "", ""]
    claim = outcome(deeds=({"units": 1, "ambushes": 1}, {}))
    with refused("too-many-ambushes"):
        club.report(battle, claim)
    with pytest.raises(PermissionDenied):
        club.report(battle, claim, index=1, springs=[(0, 1)])
    club.report(battle, claim, springs=[(0, 1)])
    assert ambushes_seen(club.bob, fight)[0].troop == "spearmen"


def test_a_captive_pays_his_ransom(club):
    grant(club, club.bob, 10)
    club.fight(club.ann, club.bob, outcome(fates=("field", "captured")))
    assert (club.honor(club.ann), club.honor(club.bob)) == ((12, 17), (10, 5))


def test_an_heir_takes_over_with_the_battles_already_arranged(club):
    grant(club, club.bob, 50)
    for item in ("esteem", "combat", "rank"):
        buy(club, club.bob, item)
    later = club.arrange(club.bob, club.cat)
    club.fight(club.ann, club.bob, outcome(fates=("field", "killed")))
    heir = club.warlord(club.bob)
    assert (heir.name, heir.rank, heir.esteem, heir.combat) == ("Bleddyn II", 3, 1, 0)
    assert club.honor(club.bob) == (48, 0)
    assert reloaded(later).participants[0].warlord == heir
    editing.change_warlord(by=club.bob, warlord=heir, name="Owain", motivation="raider", domain="welsh")
    club.roll(later, 0)
    with refused("has-mustered"):
        editing.change_warlord(by=club.bob, warlord=heir, name="Owain", motivation="heroic", domain="welsh")


def test_a_purchase_happens_once_and_lowers_only_the_purse(club):
    with refused("cannot-afford"):
        buy(club, club.ann, "rank")
    grant(club, club.ann, 90)
    buy(club, club.ann, "rank")
    with refused("not-offered"):
        editing.buy(by=club.ann, warlord=club.warlord(club.ann), item="rank", level=4)
    assert (club.warlord(club.ann).rank, club.honor(club.ann)) == (4, (90, 60))


def test_a_levy_carries_over_a_call_off_and_gains_a_die_with_a_rank(club, battle):
    club.roll(battle, 0, [1, 2, 1])
    club.seal(battle, 0)
    setup.call_off(by=club.olive, battle=battle, reason="Snow.", version=stamp(battle))
    grant(club, club.ann, 30)
    buy(club, club.ann, "rank")
    again = club.arrange(club.ann, club.cat)
    club.roll(again, 0)
    faces = envelope(club.ann, again, 0).faces
    assert (faces[:3], len(faces)) == (("1", "2", "1"), 4)


def test_a_revealed_levy_is_spent(club, battle):
    seed = club.reveal(battle).participants[0].levy["seed"]
    setup.call_off(by=club.olive, battle=battle, reason="Snow.", version=stamp(battle))
    assert club.reveal(club.arrange(club.ann, club.cat)).participants[0].levy["seed"] != seed


def test_a_typed_levy_is_public_can_be_mended_and_carries_over(db, rules):
    club = Club(rules=levy_by(rules, "table-dice"))
    battle = club.arrange(club.ann, club.bob)
    participant = reloaded(battle).participants[0]
    commands.roll_levy(by=club.ann, participant=participant, typed="5 5 4")
    assert "Amaury raised 25 AP at the table, with 5, 5 and 4." in told(club)
    club.seal(battle, 0)
    army_corrections.mend_levy(
        by=club.olive, participant=participant, typed="5 1 4", reason="A slip.", version=stamp(battle)
    )
    assert not reloaded(battle).participants[0].is_sealed
    assert envelope(club.ann, battle, 0).draft == FRENCH_RAID
    setup.call_off(by=club.olive, battle=battle, reason="Snow.", version=stamp(battle))
    again = club.arrange(club.ann, club.cat)
    with refused("levy-count"):
        commands.roll_levy(by=club.ann, participant=reloaded(again).participants[0], typed="5 5 5")
    club.roll(again, 0)
    assert envelope(club.ann, again, 0).muster.points == 2100


def test_a_revealed_list_can_be_mended_within_the_rules(club, battle):
    participant = club.reveal(battle).participants[0]

    def mend(**stands):
        stands["warlord"] = 1
        army_corrections.mend_list(
            by=club.olive,
            participant=participant,
            stands=stands,
            dismounted={},
            reason="No figures.",
            version=stamp(battle),
        )

    with refused("under-minimum"):
        mend(knights=2)
    mend(knights=3, spearmen=4)
    assert reloaded(battle).battle.marks == ["Olive corrected the army of Amaury (Knights from 4 to 3): No figures."]


def test_the_house_has_his_opponents_rank_and_seals_before_he_does(club):
    with refused("needs-steward"):
        setup.arrange_battle(by=club.olive, first=club.ann.seat, second=None)
    battle = setup.arrange_battle(by=club.olive, first=club.ann.seat, second=None, steward=club.cat.seat)
    grant(club, club.ann, 30)
    buy(club, club.ann, "rank")
    club.roll(battle, 0)
    house = reloaded(battle).participants[1]
    assert house.is_sealed
    assert house.estate.rank == 4
    assert envelope(club.cat, battle, 1) is None
    club.seal(battle, 0)
    club.report(battle, outcome(fates=("field", "killed")))
    club.confirm(battle)
    assert [row.seat.name for row in standings(club.campaign)] == ["Ann", "Olive", "Bob", "Cat"]


@pytest.mark.parametrize(("sides", "kept"), [(5, True), (3, False)])
def test_a_levy_carries_over_to_real_dice_if_they_can_show_it(club, battle, rules, sides, kept):
    club.roll(battle, 0, [1, 4, 1])
    setup.call_off(by=club.olive, battle=battle, reason="Snow.", version=stamp(battle))
    real = rules.levy.model_copy(update={"method": "table-dice", "sides": sides})
    revise_rules(by=club.olive, rules=rules.model_copy(update={"levy": real}), version=1)
    again = club.arrange(club.ann, club.cat)
    commands.roll_levy(by=club.ann, participant=reloaded(again).participants[0], typed="" if kept else "3 3 3")
    assert envelope(club.ann, again, 0).faces == (("1", "4", "1") if kept else ("3", "3", "3"))
