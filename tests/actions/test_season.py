from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from campaigns import ambient
from campaigns.actions import battles, deadlines, orders, season
from campaigns.actions.deadlines import Deadlines
from campaigns.actions.season import Draw
from campaigns.management.demo.play import reloaded
from campaigns.rules.army import Orders
from tests.cast import FRENCH_RAID, Club, outcome, refused, stamp, told

START = datetime(2027, 3, 20, 12, tzinfo=UTC)


@pytest.fixture
def clock():
    with ambient.scripted(1, START) as script:
        yield script


def open_round(club, *pairs, left_over=(), **due):
    draw = Draw([(a.seat, b.seat) for a, b in pairs], [viewer.seat for viewer in left_over])
    opened = season.open_round(
        by=club.olive, number=club.campaign.round_number + 1, draw=draw, deadlines=Deadlines(**due)
    )
    return list(opened.battles.order_by("number"))


def finish(club, battle, report=None):
    club.reveal(battle)
    club.report(battle, report)
    club.confirm(battle)


def pass_days(clock, days):
    clock.now += timedelta(days=days)
    deadlines.fire_due()


def test_a_bye_and_a_forfeit_earn_the_median_when_the_round_closes(club):
    dan = club.seat("Dan")
    fought, forfeited = open_round(club, (club.ann, club.bob), (club.cat, dan), left_over=[club.olive])
    battles.award_forfeit(by=club.olive, battle=forfeited, winner=1, reason="Absent.", version=stamp(forfeited))
    with refused("round-unfinished"):
        season.close_round(by=club.olive, number=1)
    finish(club, fought, outcome(deeds=({"units": 1}, {})))
    assert club.honor(club.olive) == (0, 0)
    season.close_round(by=club.olive, number=1)
    assert [club.honor(viewer)[0] for viewer in (club.ann, club.bob, club.olive, dan, club.cat)] == [7, 2, 4, 4, 0]


def test_a_late_battle_does_not_hold_up_the_next_round(club):
    [late] = open_round(club, (club.ann, club.bob), left_over=[club.cat])
    [prompt] = open_round(club, (club.olive, club.cat))
    finish(club, prompt)
    finish(club, late)
    assert club.honor(club.cat) == (2 + 4, 2 + 4)


def test_a_round_is_opened_once_with_each_player_once_and_no_more_than_planned(db):
    club = Club(planned_rounds=1)
    with refused("paired-twice"):
        open_round(club, (club.ann, club.bob), left_over=[club.ann])
    open_round(club, (club.ann, club.bob))
    with refused("stale"):
        season.open_round(by=club.olive, number=1, draw=Draw())
    with refused("no-more-rounds"):
        open_round(club)


def test_challenges_are_limited_answered_and_lapse(db):
    club = Club(challenges=1)
    first = battles.challenge(by=club.ann, rival=club.bob.seat)
    with refused("challenge-limit"):
        battles.challenge(by=club.ann, rival=club.cat.seat)
    with refused("orders-closed"):
        club.roll(first, 0)
    battles.answer_challenge(by=club.bob, battle=first, accept=True)
    unanswered = battles.challenge(by=club.cat, rival=club.bob.seat)
    open_round(club)
    assert [reloaded(battle).battle.status for battle in (first, unanswered)] == ["orders", "called-off"]


def test_the_end_gives_titles_and_stops_play_until_it_is_reopened(club):
    club.fight(club.bob, club.ann)
    unfinished = club.arrange(club.ann, club.cat)
    with refused("battles-unfinished"):
        season.end_campaign(by=club.olive)
    season.end_campaign(by=club.olive, call_off=True)
    assert "Most honor: Bleddyn." in told(club)
    assert reloaded(unfinished).battle.status == "called-off"
    with refused("campaign-over"):
        club.arrange(club.ann, club.cat)
    season.archive_campaign(by=club.olive)
    season.reopen_campaign(by=club.olive)
    assert club.arrange(club.ann, club.cat).round.number == 2


@pytest.mark.parametrize(("draft", "sealer"), [(FRENCH_RAID, "draft"), (Orders("raid", {"warlord": 1}), "default")])
def test_the_deadline_seals_a_legal_draft_or_else_default_orders(club, clock, draft, sealer):
    [battle] = open_round(club, (club.ann, club.bob), orders_due=START + timedelta(days=2))
    club.roll(battle, 0)
    orders.save_draft(by=club.ann, side=reloaded(battle).sides[0], orders=draft, version=0)
    pass_days(clock, 1)
    assert reloaded(battle).battle.status == "orders"
    pass_days(clock, 1)
    pass_days(clock, 1)
    fight = reloaded(battle)
    assert [side.sealed_by for side in fight.sides] == [sealer, "default"]
    assert (fight.sides[0].orders == draft) == (sealer == "draft")
    assert told(club).count("The seals are broken") == 1


def test_a_battle_that_cannot_be_sealed_or_is_not_played_goes_to_the_organizer(club, clock):
    [unplayed] = open_round(club, (club.ann, club.bob), play_due=START + timedelta(days=1))
    club.reveal(unplayed)
    [blocked] = open_round(club, (club.cat, club.ann), orders_due=START + timedelta(days=1))
    pass_days(clock, 2)
    assert all(reloaded(battle).battle.overdue for battle in (unplayed, blocked))
    assert [side.is_sealed for side in reloaded(blocked).sides] == [True, False]
    assert "default" not in told(club)


@pytest.mark.parametrize("disputed", [False, True])
def test_an_unanswered_report_is_confirmed_but_a_disputed_one_is_not(club, clock, disputed):
    [battle] = open_round(club, (club.ann, club.bob), confirm_days=3)
    club.reveal(battle)
    club.report(battle)
    if disputed:
        club.report(battle, outcome(turns=6), index=1, revision=1)
    pass_days(clock, 4)
    assert reloaded(battle).battle.status == ("disputed" if disputed else "confirmed")


def test_a_deadline_put_off_across_a_clock_change_keeps_its_hour(db, clock):
    club, london = Club(time_zone="Europe/London"), ZoneInfo("Europe/London")
    [battle] = open_round(club, (club.ann, club.bob), orders_due=datetime(2027, 3, 25, 19, tzinfo=london))
    version = battle.round.version
    deadlines.postpone_round(by=club.olive, days=7, version=version)
    with refused("stale"):
        deadlines.postpone_round(by=club.olive, days=7, version=version)
    assert reloaded(battle).battle.wake_at == datetime(2027, 4, 1, 18, tzinfo=UTC)


def test_a_battle_set_up_for_him_replaces_his_bye(club):
    open_round(club, left_over=[club.cat])
    club.fight(club.cat, club.ann)
    season.close_round(by=club.olive, number=1)
    assert club.honor(club.cat) == (6, 6)


def test_warlords_cannot_muster_into_a_ring_in_which_each_waits_for_the_next(club):
    ring = [club.arrange(a, b) for a, b in ((club.ann, club.bob), (club.bob, club.cat), (club.cat, club.ann))]
    club.roll(ring[0], 0)
    club.roll(ring[1], 0)
    with refused("awaited"):
        club.roll(ring[2], 0)
    assert club.reveal(ring[1]).battle.is_revealed
