"""Who is proposed against whom, and what publishing and withdrawing a round do."""

from datetime import timedelta
from random import Random

import pytest

from campaigns import ambient
from campaigns.actions.battles import setup
from campaigns.actions.campaign import ending
from campaigns.actions.deadlines import scheduling
from campaigns.actions.deadlines.scheduling import Deadlines
from campaigns.actions.ledger import corrections
from campaigns.actions.rounds import publishing
from campaigns.actions.rounds.publishing import Draw
from campaigns.actions.seats import status
from campaigns.management.demo.play import reloaded
from campaigns.models import Bye, Seat, Warlord
from campaigns.queries.ledger.audit import audit
from campaigns.queries.rounds.pairings import latest_round, number_to_pair, published_pairings
from campaigns.queries.rounds.roll_call import roll_call
from campaigns.rules.pairing import METHODS
from tests.cast import Club, envelope, grant, outcome, refused, sentences, stamp, told
from tests.ledger.previews import preview
from tests.rounds.test_rounds import finish


def publish(club, *pairs, left_over=(), steward=None, **due):
    draw = Draw([(a.seat, b.seat) for a, b in pairs], [viewer.seat for viewer in left_over], steward and steward.seat)
    number = number_to_pair(club.campaign)
    opened = publishing.open_round(by=club.olive, number=number, draw=draw, deadlines=Deadlines(**due))
    return list(opened.battles.filter(status="orders", is_outside_draw=False).order_by("number"))


def proposed(club, method="matched", seed=0, playing=()):
    """The pairs that the page proposes, and the name of whoever is left over."""
    roll = roll_call(club.campaign)
    order = roll.propose([viewer.seat.number for viewer in playing] or roll.expected, method, Random(seed))
    pairs = {frozenset(player.seat.name for player in pair.players) for pair in roll.pairs(order)}
    left_over = roll.left_over(order)
    return pairs, left_over and left_over.seat.name


def version(club):
    return published_pairings(club.campaign, latest_round(club.campaign)).version


def withdraw(club):
    publishing.withdraw_round(by=club.olive, version=version(club))


def call_off(club, battle):
    setup.call_off(by=club.olive, battle=battle, reason="Snow.", version=stamp(battle))


def byes():
    return list(Bye.objects.values_list("seat__name", flat=True))


@pytest.mark.parametrize("method", METHODS)
def test_a_latecomer_and_last_rounds_winner_by_forfeit_both_play(club, method):
    fought, forfeited = publish(club, (club.ann, club.bob), (club.cat, club.olive))
    finish(club, fought)
    setup.award_forfeit(by=club.olive, battle=forfeited, winner=0, reason="Absent.", version=stamp(forfeited))
    club.seat("Dan")
    assert {proposed(club, method, seed)[1] for seed in range(10)} <= {"Ann", "Bob"}


def test_the_proposal_counts_the_bye_that_publishing_pays(club):
    dan, eve = club.seat("Dan"), club.seat("Eve")
    [battle] = publish(club, (club.ann, club.bob), left_over=[club.cat])
    finish(club, battle)
    grant(club, dan, 5)
    grant(club, eve, 1)
    assert {"Cat", "Dan"} in proposed(club, playing=[club.olive, club.cat, dan, eve])[0]
    expected = roll_call(club.campaign).players[club.cat.seat.number].entrant.honor
    publish(club, (club.cat, dan))
    assert club.honor(club.cat)[0] == expected > 0


def test_two_kings_meet_again_before_either_meets_a_baron(club):
    for battle in publish(club, (club.ann, club.bob), (club.cat, club.olive)):
        finish(club, battle)
    Warlord.objects.filter(name__in=["Amaury", "Bleddyn"]).update(rank=5)
    assert proposed(club)[0] == {frozenset({"Ann", "Bob"}), frozenset({"Cat", "Olive"})}


def test_a_round_with_no_battle_is_refused(club):
    for left_over in ([], [club.cat]):
        with refused("no-battle"):
            publish(club, left_over=left_over)
    assert (club.campaign.round_number, byes()) == (0, [])


def test_a_challenge_before_round_1_leaves_it_to_be_paired(db):
    club = Club(challenges=1, planned_rounds=1)
    challenge = setup.challenge(by=club.ann, rival=club.bob.seat)
    setup.answer_challenge(by=club.bob, battle=challenge, accept=True)
    finish(club, challenge)
    assert "opened round" not in told(club)
    with refused("not-paired"):
        publishing.close_round(by=club.olive, number=1)
    assert roll_call(club.campaign).expected == [club.olive.seat.number, club.cat.seat.number]
    [paired] = publish(club, (club.olive, club.cat))
    assert paired.round == challenge.round
    with refused("no-more-rounds"):
        publish(club, (club.ann, club.cat))


def test_an_unanswered_challenge_gives_way_to_the_same_pairing(db):
    club = Club(challenges=1)
    challenge = setup.challenge(by=club.ann, rival=club.bob.seat)
    assert len(publish(club, (club.bob, club.ann))) == 1
    assert reloaded(challenge).battle.status == "called-off"


def test_an_accepted_challenge_keeps_its_own_deadlines(db):
    club = Club(challenges=1)
    now = ambient.now()
    publish(club, (club.cat, club.olive), play_due=now + timedelta(days=3))
    challenge = setup.challenge(by=club.ann, rival=club.bob.seat)
    own = Deadlines(now + timedelta(days=5), now + timedelta(days=9), 4)
    scheduling.set_deadlines(by=club.olive, battle=challenge, deadlines=own, version=stamp(challenge))
    setup.answer_challenge(by=club.bob, battle=challenge, accept=True)
    battle = reloaded(challenge).battle
    assert Deadlines(battle.orders_due, battle.play_due, battle.confirm_days) == own
    assert battle.wake_at == own.orders_due


def test_a_withdrawn_round_is_paired_again_with_new_numbers_and_the_same_levies(db):
    club = Club(planned_rounds=1)
    [first] = publish(club, (club.ann, club.bob), left_over=[club.cat])
    club.roll(first, 0)
    rolled = envelope(club.ann, first, 0).faces
    withdraw(club)
    assert (reloaded(first).battle.status, byes()) == ("called-off", [])
    with refused("no-pairings"):
        withdraw(club)
    [second] = publish(club, (club.ann, club.cat))
    club.roll(second, 0)
    assert (second.round.number, second.number) == (1, 2)
    assert envelope(club.ann, second, 0).faces == rolled
    assert audit(club.campaign) == []


def test_a_seal_prevents_a_withdrawal_but_the_seal_of_the_house_does_not(club):
    _, house = publish(club, (club.ann, club.bob), left_over=[club.cat], steward=club.ann)
    club.roll(house, 0)
    withdraw(club)
    assert byes() == []
    [battle] = publish(club, (club.ann, club.bob))
    club.seal(battle, 1)
    with refused("round-begun"):
        withdraw(club)


def test_a_withdrawal_undoes_a_forfeit_once_he_has_seen_it_and_spares_a_challenge(db):
    club = Club(challenges=1)
    [battle] = publish(club, (club.ann, club.bob))
    challenge = setup.challenge(by=club.cat, rival=club.olive.seat)
    before = version(club)
    status.set_status(by=club.bob, seat=club.bob.seat, status=Seat.Status.RETIRED)
    with refused("stale"):
        publishing.withdraw_round(by=club.olive, version=before)
    withdraw(club)
    assert [participant.outcome for participant in reloaded(battle).participants] == ["", ""]
    assert reloaded(challenge).battle.status == "challenge"
    ending.end_campaign(by=club.olive)
    assert "for his win by forfeit" not in told(club)
    assert audit(club.campaign) == []


def test_a_bye_comes_back_when_the_last_battle_in_its_place_is_called_off(club):
    [paired] = publish(club, (club.ann, club.bob), left_over=[club.cat])
    first, second = club.arrange(club.cat, club.olive), club.arrange(club.ann, club.cat)
    call_off(club, first)
    assert byes() == []
    call_off(club, second)
    assert byes() == ["Cat"]
    finish(club, paired)
    publishing.close_round(by=club.olive, number=1)
    assert club.honor(club.cat) == (4, 4)


def test_a_bye_comes_back_in_time_to_be_paid_when_a_late_house_battle_is_called_off(club):
    paired, house = publish(club, (club.ann, club.bob), left_over=[club.cat], steward=club.ann)
    finish(club, paired)
    publish(club, (club.ann, club.olive))
    call_off(club, house)
    assert club.honor(club.cat) == (4, 4)
    assert audit(club.campaign) == []


@pytest.mark.parametrize("is_paid", [False, True])
def test_a_bye_that_came_back_goes_again_when_its_battle_is_given_a_result(club, is_paid):
    [paired] = publish(club, (club.ann, club.bob), left_over=[club.cat])
    finish(club, paired)
    battle = club.arrange(club.cat, club.olive)
    club.reveal(battle)
    call_off(club, battle)
    if is_paid:
        publish(club, (club.ann, club.bob))

    def amend():
        corrections.amend_result(by=club.olive, battle=battle, report=outcome(), reason="Found.", version=stamp(battle))

    assert preview(club.olive, amend).lost_byes == ["Cat loses the bye in round 1."]
    amend()
    ending.end_campaign(by=club.olive, call_off=True)
    assert (byes(), club.honor(club.cat)) == ([], (6, 6))
    assert club.campaign.chronicle.filter(event__type="bye-replaced").latest("pk").round == 1
    assert audit(club.campaign) == []


def test_a_rounds_closing_is_filed_under_that_round(club):
    [battle] = publish(club, (club.ann, club.bob), left_over=[club.cat])
    finish(club, battle)
    publish(club, (club.ann, club.cat))
    entries = club.campaign.chronicle.order_by("pk")
    filed = {text: entry.round for text, entry in zip(sentences(entries), entries, strict=True)}
    assert filed["Round 1 closed."] == filed["Conan earned 4 honor, the middle score of round 1, for his bye."] == 1
    assert filed["Olive opened round 2."] == 2
