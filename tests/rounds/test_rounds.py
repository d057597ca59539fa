from campaigns.actions.battles import setup
from campaigns.actions.campaign import ending
from campaigns.actions.deadlines.scheduling import Deadlines
from campaigns.actions.rounds import publishing
from campaigns.actions.rounds.publishing import Draw
from campaigns.management.demo.play import reloaded
from campaigns.queries.rounds.pairings import number_to_pair
from tests.cast import Club, outcome, refused, stamp, told


def open_round(club, *pairs, left_over=(), **due):
    draw = Draw([(a.seat, b.seat) for a, b in pairs], [viewer.seat for viewer in left_over])
    opened = publishing.open_round(
        by=club.olive, number=number_to_pair(club.campaign), draw=draw, deadlines=Deadlines(**due)
    )
    return list(opened.battles.order_by("number"))


def finish(club, battle, report=None):
    club.reveal(battle)
    club.report(battle, report)
    club.confirm(battle)


def test_a_bye_and_a_forfeit_earn_the_median_when_the_round_closes(club):
    dan = club.seat("Dan")
    fought, forfeited = open_round(club, (club.ann, club.bob), (club.cat, dan), left_over=[club.olive])
    setup.award_forfeit(by=club.olive, battle=forfeited, winner=1, reason="Absent.", version=stamp(forfeited))
    with refused("round-unfinished"):
        publishing.close_round(by=club.olive, number=1)
    finish(club, fought, outcome(deeds=({"units": 1}, {})))
    assert club.honor(club.olive) == (0, 0)
    publishing.close_round(by=club.olive, number=1)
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
        publishing.open_round(by=club.olive, number=1, draw=Draw())
    with refused("no-more-rounds"):
        open_round(club)


def test_challenges_are_limited_answered_and_lapse(db):
    club = Club(challenges=1)
    first = setup.challenge(by=club.ann, rival=club.bob.seat)
    with refused("challenge-limit"):
        setup.challenge(by=club.ann, rival=club.cat.seat)
    with refused("orders-closed"):
        club.roll(first, 0)
    setup.answer_challenge(by=club.bob, battle=first, accept=True)
    unanswered = setup.challenge(by=club.cat, rival=club.bob.seat)
    open_round(club, (club.cat, club.olive))
    assert reloaded(unanswered).battle.status == "challenge"
    open_round(club, (club.cat, club.ann))
    assert [reloaded(battle).battle.status for battle in (first, unanswered)] == ["orders", "called-off"]


def test_the_end_gives_titles_and_stops_play_until_it_is_reopened(club):
    club.fight(club.bob, club.ann)
    unfinished = club.arrange(club.ann, club.cat)
    with refused("battles-unfinished"):
        ending.end_campaign(by=club.olive)
    ending.end_campaign(by=club.olive, call_off=True)
    assert "Most honor: Bleddyn." in told(club)
    assert reloaded(unfinished).battle.status == "called-off"
    with refused("campaign-over"):
        club.arrange(club.ann, club.cat)
    ending.archive_campaign(by=club.olive)
    ending.reopen_campaign(by=club.olive)
    assert club.arrange(club.ann, club.cat).round.number == 2


def test_a_battle_set_up_for_him_replaces_his_bye(club):
    [paired] = open_round(club, (club.bob, club.olive), left_over=[club.cat])
    finish(club, paired)
    club.fight(club.cat, club.ann)
    publishing.close_round(by=club.olive, number=1)
    assert club.honor(club.cat) == (6, 6)


def test_warlords_cannot_muster_into_a_ring_in_which_each_waits_for_the_next(club):
    ring = [club.arrange(a, b) for a, b in ((club.ann, club.bob), (club.bob, club.cat), (club.cat, club.ann))]
    club.roll(ring[0], 0)
    club.roll(ring[1], 0)
    with refused("awaited"):
        club.roll(ring[2], 0)
    assert club.reveal(ring[1]).battle.is_revealed
