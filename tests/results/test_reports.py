"""Agreeing on a result: matching reports, repeats, referrals, and ambushes claimed for the opponent."""

from dataclasses import replace
from datetime import timedelta
from functools import partial

import pytest
from django.core.exceptions import PermissionDenied

from campaigns import ambient
from campaigns.actions.battles import army_corrections, setup
from campaigns.actions.deadlines import expiry
from campaigns.actions.ledger import corrections
from campaigns.actions.references import seat_ref
from campaigns.actions.results import reporting
from campaigns.actions.transaction import writing
from campaigns.actions.transfer.importing import import_for_host
from campaigns.management.demo.play import reloaded
from campaigns.models import Ambush, Battle, Result
from campaigns.queries.ledger.audit import audit
from campaigns.queries.results.report_summary import report_summary
from campaigns.queries.table_mode.ambushes import ambushes_seen
from campaigns.queries.transfer.reading import read_export
from campaigns.rules.orders.army import Hidden
from campaigns.text.events.results import ConfirmedByPin
from tests.cast import FRENCH_AMBUSH, FRENCH_RAID, outcome, refused, signed_in, stamp, told
from tests.exports import exported

TWO_AMBUSHES = replace(FRENCH_RAID, ambushes=(Hidden("spearmen", 2), Hidden("knights", 2)))
CLAIM = outcome(deeds=({"units": 1, "ambushes": 1}, {}))
BOB_WON = outcome(1, fates=("withdrew", "field"))


def status(battle):
    return reloaded(battle).battle.status


def sprung():
    return list(Ambush.objects.exclude(sprung_at=None).values_list("number", flat=True))


@pytest.fixture
def disputed(club, battle):
    club.reveal(battle)
    club.report(battle)
    club.report(battle, BOB_WON, index=1, revision=1)
    return battle


@pytest.fixture
def claimed(club, battle):
    """Bob has reported that one of Ann's two hidden ambushes defeated a unit."""
    club.reveal(battle, TWO_AMBUSHES)
    club.report(battle, CLAIM, index=1)
    yield battle
    assert audit(club.campaign) == []


def test_a_version_that_was_shown_is_confirmed_only_on_purpose(club, disputed):
    with refused("would-confirm"):
        club.report(disputed, BOB_WON, revision=2)
    with refused("not-the-same"):
        reporting.report_result(by=club.ann, battle=disputed, report=outcome(turns=7), revision=2, confirming=True)
    assert (status(disputed), Result.objects.count()) == ("disputed", 2)


def test_a_version_that_its_side_has_replaced_cannot_be_agreed_to(club, battle):
    club.reveal(battle)
    club.report(battle)
    club.report(battle, outcome(turns=6), revision=1)
    with refused("stale-report"):
        reporting.report_result(by=club.bob, battle=battle, report=outcome(), revision=1, confirming=True)


def test_a_report_sent_again_does_not_answer_the_changes_sent_meanwhile(club, disputed):
    before = told(club)
    club.report(disputed)
    assert (told(club), Result.objects.get(current=True).reporter) == (before, 1)


def test_changes_are_traced_through_every_version_that_he_may_have_read(club, battle):
    club.reveal(battle)
    for revision, winner in enumerate((0, None, 0)):
        club.report(battle, outcome(winner), revision=revision)
    changes = dict(report_summary(club.bob, reloaded(battle)).changes)
    assert changes["Amaury: honor"] == [6, 2, 6]


def test_only_a_player_refers_and_only_the_dispute_that_he_saw(club, battle):
    club.reveal(battle)
    club.report(battle)
    with refused("no-dispute"):
        reporting.refer_dispute(by=club.bob, battle=battle, revision=1)
    club.report(battle, BOB_WON, index=1, revision=1)
    with pytest.raises(PermissionDenied):
        reporting.refer_dispute(by=club.olive, battle=battle, revision=2)
    with refused("stale-report"):
        reporting.refer_dispute(by=club.ann, battle=battle, revision=1)
    for _ in range(2):
        reporting.refer_dispute(by=club.ann, battle=battle, revision=2)
    assert told(club).count("left the dispute") == 1


def test_a_participant_can_be_confirmed_for_on_another_players_device(club, claimed):
    def confirm_as(index, **said):
        with writing(club.bob) as act:
            fight = act.fight(claimed)
            how = partial(ConfirmedByPin, host=seat_ref(club.bob.seat), guest=seat_ref(club.ann.seat))
            reporting.confirm_as(act, fight, fight.participants[index], revision=1, tally="", how=how, **said)

    with refused("own-report"):
        confirm_as(1)
    with refused("which-ambush"):
        confirm_as(0)
    confirm_as(0, ambushes=[2])
    assert (status(claimed), sprung()) == ("confirmed", [2])
    assert told(club).endswith("Confirmed by Ann, with their PIN, on the device of Bob.")


def test_a_claim_springs_and_shows_nothing_until_it_is_confirmed(club, claimed):
    assert [ambush.troop for ambush in ambushes_seen(club.bob, reloaded(claimed))] == ["", ""]
    assert sprung() == []
    with refused("too-many-ambushes"):
        club.report(claimed, outcome(deeds=({"units": 3, "ambushes": 3}, {})), index=1, revision=1)


def test_a_waiting_claim_survives_export_and_import(club, claimed):
    [(seat, _)] = import_for_host(read_export(exported(club.campaign), megabytes=1))
    assert seat.campaign.battles.get().status == "reported"


def confirm_for_absent(club, battle):
    reporting.confirm_result(by=club.olive, battle=battle, revision=1)


def rule(club, battle):
    reporting.rule_result(by=club.olive, battle=battle, report=CLAIM, revision=1, reason="I saw it.")


def let_the_deadline_pass(club, battle):
    Battle.objects.update(wake_at=ambient.now() - timedelta(minutes=1))
    expiry.fire_due()


def call_off_and_amend(club, battle):
    setup.call_off(by=club.olive, battle=battle, reason="Rain.", version=stamp(battle))
    corrections.amend_result(by=club.olive, battle=battle, report=CLAIM, reason="It was fought.", version=stamp(battle))


@pytest.mark.parametrize("settle", [confirm_for_absent, rule, let_the_deadline_pass, call_off_and_amend])
def test_a_claim_stands_when_the_result_counts_without_its_owner(club, claimed, settle):
    settle(club, claimed)
    assert (status(claimed), sprung()) == ("confirmed", [1])
    assert "Ambush 1 of Amaury counts as sprung" in told(club)


def test_an_army_can_be_mended_under_a_claim_which_then_falls_on_troops_still_there(club, claimed):
    participant = reloaded(claimed).participants[0]
    stands = {"warlord": 1, "knights": 4, "crossbowmen": 2}
    army_corrections.mend_list(
        by=club.olive, participant=participant, stands=stands, dismounted={}, reason="None.", version=stamp(claimed)
    )
    let_the_deadline_pass(club, claimed)
    assert sprung() == [2]


def test_the_audit_wants_a_confirmed_claim_sprung(club, battle):
    club.reveal(battle, FRENCH_AMBUSH)
    club.report(battle, CLAIM, index=1)
    club.confirm(battle, 0)
    assert audit(club.campaign) == []
    Ambush.objects.update(sprung_at=None)
    assert "Amaury claims 1 ambush" in audit(club.campaign)[0]


def test_personalities_are_explained_only_to_a_side_that_can_count_some(club, battle):
    club.reveal(battle, replace(FRENCH_RAID, stands={**FRENCH_RAID.stands, "hero": 1}))
    page = signed_in(club.ann).get(f"{battle.get_absolute_url()}report/").text
    assert page.count("A personality is a leader") == 1
