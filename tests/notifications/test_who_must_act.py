"""The home page, the desk, mail and the calendar name the same people."""

import re
from datetime import timedelta

import pytest
from django.core import mail

from campaigns import ambient
from campaigns.access import Viewer
from campaigns.actions.battles import setup
from campaigns.actions.deadlines import expiry, scheduling
from campaigns.actions.deadlines.scheduling import Deadlines
from campaigns.actions.results import reporting
from campaigns.actions.seats import status
from campaigns.management.demo.play import reloaded
from campaigns.models import Campaign, Seat
from campaigns.notifications import outbox
from campaigns.notifications.battle_notices import ArmiesRevealed, OrdersDue, ReportToConfirm
from campaigns.notifications.calendar import dates_of
from campaigns.notifications.channels import enqueue
from campaigns.queries.campaign.desk import desk
from campaigns.queries.campaign.next_steps import memberships
from tests.cast import Club, outcome, signed_in, stamp

pytestmark = pytest.mark.usefixtures("mail_is_on")


def seated(club):
    campaign = club.campaign
    return [Viewer(campaign, seat.user, seat) for seat in campaign.seats.exclude(user=None)]


def steps(club, viewer):
    return memberships([club.fresh(viewer)])[0].steps


def headlines(club, viewer):
    return [step.headline for step in steps(club, viewer)]


def told_at_home(club, url):
    return {
        viewer.seat.name
        for viewer in seated(club)
        if any(step.is_your_move and step.url == url for step in steps(club, viewer))
    }


def desk_of(club):
    return desk(club.fresh(club.olive), ambient.now())


def desk_rows(club):
    return [row.who + row.what for row in desk_of(club).waiting]


def chased_by_the_desk(club):
    named = re.findall(r"• (.*): please", desk_of(club).reminder(""))
    return {name for names in named for name in re.split(", | and | or ", names)} - {"The organizer"}


def mailed(club, battle):
    """Offer every notice to everyone, and see who gets one."""
    outbox.send_due()
    mail.outbox.clear()
    everyone = [viewer.seat.pk for viewer in seated(club)]
    for kind in (OrdersDue, ArmiesRevealed, ReportToConfirm):
        enqueue(kind(), club.campaign, ambient.now(), seats=everyone, battle=battle)
    outbox.send_due()
    return {message.to[0].removesuffix("@example.org") for message in mail.outbox}


def with_the_next_deadline(club, battle):
    due = reloaded(battle).battle.deadline
    return {
        viewer.seat.name
        for viewer in seated(club)
        if any(date.due == due for date in dates_of(viewer.campaign, viewer.seat))
    }


def assert_awaits(club, battle, *names, organizer=False, unclaimed=()):
    """No mail or calendar tells of a challenge, and a dispute has no deadline. Only the desk can name the unclaimed."""
    players = set(names)
    state = reloaded(battle).battle.status
    assert told_at_home(club, battle.get_absolute_url()) == players
    assert chased_by_the_desk(club) == players | set(unclaimed)
    assert mailed(club, battle) == (set() if state == "challenge" else players)
    assert with_the_next_deadline(club, battle) == (set() if state in ("challenge", "disputed") else players)
    assert told_at_home(club, f"{club.url}desk/") == ({"Olive"} if organizer else set())
    assert any(row.needs_organizer for row in desk_of(club).waiting) == organizer


def dated(club, battle):
    now = ambient.now()
    due = Deadlines(now + timedelta(days=2), now + timedelta(days=7), confirm_days=3)
    scheduling.set_deadlines(by=club.olive, battle=battle, deadlines=due, version=stamp(battle))
    return battle


def miss_the_deadline(battle):
    with ambient.scripted(1, reloaded(battle).battle.deadline + timedelta(hours=1)):
        expiry.fire_due()


def remove(club, viewer):
    status.set_status(by=club.olive, seat=viewer.seat, status=Seat.Status.REMOVED)


def test_a_duel_from_its_challenge_through_a_dispute_to_its_result(club):
    Campaign.objects.update(challenges=1)
    battle = dated(club, setup.challenge(by=club.fresh(club.ann), rival=club.bob.seat))
    assert_awaits(club, battle, "Bob")
    setup.answer_challenge(by=club.bob, battle=battle, accept=True)
    assert_awaits(club, battle, "Ann", "Bob")
    club.roll(battle, 0)
    assert_awaits(club, battle, "Ann", "Bob")
    club.seal(battle, 0)
    assert_awaits(club, battle, "Bob")
    club.seal(battle, 1)
    assert_awaits(club, battle, "Ann", "Bob")
    club.report(battle)
    assert_awaits(club, battle, "Bob")

    club.report(battle, outcome(turns=6), index=1, revision=1)
    assert_awaits(club, battle, "Ann", organizer=True)
    assert "A result needs your decision" in signed_in(club.olive).get("/").text
    reporting.refer_dispute(by=club.ann, battle=battle, revision=2)
    assert_awaits(club, battle, organizer=True)
    assert headlines(club, club.ann) == headlines(club, club.bob) == ["The organizer will decide the result"]
    assert desk_rows(club) == ["You, to decide the result"]
    reporting.rule_result(by=club.olive, battle=battle, report=outcome(), revision=2, reason="I saw it.")
    assert_awaits(club, battle)


@pytest.mark.parametrize(("seals", "reports", "players"), [(1, 0, ["Bob"]), (2, 0, ["Ann", "Bob"]), (2, 1, ["Bob"])])
def test_an_overdue_battle_awaits_the_organizer_as_well_as_its_players(club, battle, seals, reports, players):
    dated(club, battle)
    for index in range(seals):
        club.seal(battle, index)
    if reports:
        club.report(battle)
    miss_the_deadline(battle)
    assert_awaits(club, battle, *players, organizer=True)


def test_a_battle_that_is_called_off_or_forfeited_awaits_no_one(club, battle):
    setup.call_off(by=club.olive, battle=dated(club, battle), reason="Snow.", version=stamp(battle))
    assert_awaits(club, battle)
    another = dated(club, club.arrange(club.ann, club.bob))
    remove(club, club.bob)
    assert_awaits(club, another)


def test_nobody_chases_a_removed_player(club, battle):
    club.reveal(dated(club, battle))
    remove(club, club.bob)
    assert_awaits(club, battle, "Ann")
    club.report(battle)
    assert_awaits(club, battle, organizer=True)
    assert desk_rows(club) == ["You, to decide, since Bob can no longer confirm the result"]
    assert headlines(club, club.ann) == ["The organizer will decide what happens"]
    assert headlines(club, club.olive) == ["A battle needs you to step in"]


def test_a_retired_player_is_still_awaited_in_a_battle_that_was_revealed(club, battle):
    club.reveal(dated(club, battle))
    status.set_status(by=club.bob, seat=club.bob.seat, status=Seat.Status.RETIRED)
    assert_awaits(club, battle, "Ann", "Bob")


def test_a_battle_that_waits_only_on_an_unclaimed_seat_waits_on_the_organizer(club, battle):
    status.reissue_seat(by=club.olive, seat=club.bob.seat, tenure=1)
    assert_awaits(club, dated(club, battle), "Ann", unclaimed=["Bob"])
    club.seal(battle, 0)
    assert_awaits(club, battle, organizer=True, unclaimed=["Bob"])
    assert desk_rows(club) == ["You to step in, or Bob to join and seal orders"]


@pytest.fixture
def house_battle(club):
    """Ann against a house warlord, whom Cat moves."""
    return dated(club, setup.arrange_battle(by=club.olive, first=club.ann.seat, second=None, steward=club.cat.seat))


def test_a_steward_is_awaited_from_the_reveal_on(club, house_battle):
    assert_awaits(club, house_battle, "Ann")
    club.roll(house_battle, 0)
    assert_awaits(club, house_battle, "Ann")
    assert headlines(club, club.cat) == []
    club.seal(house_battle, 0)
    outbox.send_due()
    assert [message.subject.partition(":")[0] for message in mail.outbox if "Cat" in message.to[0]] == ["Revealed"]
    assert_awaits(club, house_battle, "Ann", "Cat")
    assert "You move the figures for" in signed_in(club.cat).get("/").text
    club.report(house_battle)
    assert_awaits(club, house_battle, "Cat")


def test_a_removed_steward_leaves_the_report_to_the_organizer(club, house_battle):
    remove(club, club.cat)
    club.seal(house_battle, 0)
    assert_awaits(club, house_battle, "Ann")
    club.report(house_battle)
    assert_awaits(club, house_battle, organizer=True)


def test_all_allies_must_seal_and_any_enemy_can_confirm(club):
    battle = club.arrange_allied([club.ann, club.cat], [club.bob, club.olive])
    club.seal(battle, 3)
    assert_awaits(club, dated(club, battle), "Ann", "Bob", "Cat")
    for index in (0, 1, 2):
        club.seal(battle, index)
    club.report(battle, outcome(fates=["field"] * 4, deeds=[{}] * 4))
    assert_awaits(club, battle, "Bob", "Olive")
    assert [step.detail for step in steps(club, club.cat)] == ["Battle 1, with Amaury against Bleddyn and Odo."]


def test_an_organizer_of_two_campaigns_sees_each_dispute_under_its_own(club, battle):
    club.reveal(battle)
    club.report(battle)
    club.report(battle, outcome(turns=6), index=1, revision=1)
    quiet = Club("Another")
    places = memberships([club.fresh(club.olive), quiet.fresh(quiet.olive)])
    assert [[step.detail for step in place.steps] for place in places] == [["The reports of battle 1 differ."], []]
