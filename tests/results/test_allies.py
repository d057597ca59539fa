"""One report for a battle with allies: who confirms it, who can dispute it, and who is credited."""

import pytest

from campaigns import ambient
from campaigns.actions.ledger import corrections
from campaigns.actions.results import reporting
from campaigns.management.demo.play import reloaded
from campaigns.models import Ambush, Participant
from campaigns.queries.battles.who_must_act import public_battle, who_must_act
from campaigns.queries.campaign.desk import desk
from campaigns.queries.ledger.audit import audit
from campaigns.queries.results.report_summary import report_summary
from campaigns.rules.results import bounds, honor
from campaigns.rules.results.report import Account, Fate, Fielded, Report
from campaigns.rules.rulebooks.shipped import shipped_rules
from tests.cast import FRENCH_AMBUSH, grant, refused, signed_in, stamp, told
from tests.deadlines import test_deadlines
from tests.deadlines.test_deadlines import day, set_due, wake
from tests.results.allied import fell, first_side_won, revealed, stood

clock = test_deadlines.clock

PLAIN = first_side_won(stood(), stood(), stood(), stood())
CONAN_KILLED = first_side_won(stood(), fell("killed", 2), stood(), stood())
ODO_KILLED = first_side_won(stood(), stood(), stood(), fell("killed", 0))
BLEDDYN_TAKEN = first_side_won(stood(), stood(), fell("captured", 1), stood())


@pytest.fixture
def battle(club):
    """Amaury (0) and Conan (1) against Bleddyn (2) and Odo (3). Conan and Odo have each laid an ambush."""
    return revealed(club, [club.ann, club.cat], [club.bob, club.olive], {1: FRENCH_AMBUSH, 3: FRENCH_AMBUSH})


def status(battle):
    return reloaded(battle).battle.status


def awaited(club):
    [row] = desk(club.fresh(club.olive), ambient.now()).waiting
    return row.players


def shown(viewer, battle, path=""):
    return signed_in(viewer).get(battle.get_absolute_url() + path).content.decode()


def test_the_worked_example():
    rules = shipped_rules()
    french = rules.domain("feudal-french")
    one = rules.odds.step // 5
    small = {"warlord": 1, "knights": 4, "spearmen": 4}
    armies = [
        Fielded("Ann", "mercenary", rules.stance("raid"), french, small, side=0, points=20 * one),
        Fielded("Bob", "raider", rules.stance("probe"), french, small, side=0, points=22 * one),
        Fielded(
            "Cyd",
            "heroic",
            rules.stance("invade"),
            french,
            {"warlord": 1, "knights": 18, "spearmen": 8},
            side=1,
            points=44 * one,
        ),
    ]
    assert armies[2].cost == 44 * one
    accounts = (
        Account(Fate.FIELD, 7, {"units": 2}),
        Account(Fate.FIELD, 7, {"camps": 1}),
        Account(Fate.CAPTURED, 6, {"knights": 1}, captor=0),
    )
    report = Report(0, 7, accounts)
    assert bounds.problems(rules, armies, report) == []
    assert [award.honor for award in honor.awards(rules, armies, report)] == [14, 12, 3]


def test_one_of_the_other_side_confirms_and_the_captor_takes_the_ransom(club, battle):
    grant(club, club.bob, 9)
    club.report(battle, BLEDDYN_TAKEN)
    assert awaited(club) == "Bob or Olive"
    with refused("own-report"):
        club.confirm(battle, index=1)
    assert report_summary(club.olive, reloaded(battle)).confirmer.index == 3
    club.confirm(battle, index=3)
    assert (club.honor(club.ann), club.honor(club.cat)) == ((6, 6), (12, 17))
    assert "Bleddyn paid Conan a ransom of 5." in told(club)
    assert audit(club.campaign) == []


def test_a_captive_credited_to_no_one_pays_no_ransom(club, battle):
    grant(club, club.bob, 9)
    club.report(battle, first_side_won(stood(), stood(), fell("captured"), stood()))
    page = shown(club.bob, battle)
    assert "Credited to no one" in page
    assert "The ransom is up to" not in page
    club.confirm(battle, index=2)
    assert club.honor(club.bob) == (9, 9)


@pytest.mark.parametrize("order", [(1, 2), (2, 1)])
def test_a_report_that_kills_an_ally_needs_his_word_too(club, battle, order):
    club.report(battle, CONAN_KILLED)
    assert awaited(club) == "Cat, and Bob or Olive"
    assert "Confirm your warlord’s death" in signed_in(club.cat).get(club.url).content.decode()
    first, last = order
    club.confirm(battle, index=first)
    club.confirm(battle, index=first)
    assert status(battle) == "reported"
    assert told(club).count("still needs another player’s word") == 1
    assert awaited(club) == ("Bob or Olive" if first == 1 else "Cat")
    club.confirm(battle, index=last)
    assert [each.honor for each in reloaded(battle).participants] == [6, 7, 5, 2]
    assert club.warlord(club.cat).generation == club.warlord(club.ann).generation + 1
    assert audit(club.campaign) == []


def test_a_slain_enemys_word_is_enough(club, battle):
    club.report(battle, ODO_KILLED)
    assert awaited(club) == "Olive"
    club.confirm(battle, index=3)
    assert status(battle) == "confirmed"


def test_an_organizer_in_the_battle_confirms_for_the_slain_only_when_he_says_so(club, battle):
    club.report(battle, CONAN_KILLED)
    client = signed_in(club.olive)
    for _ in range(2):
        client.post(battle.get_absolute_url() + "confirm/", {"revision": 1})
    assert status(battle) == "reported"
    client.post(battle.get_absolute_url() + "confirm/", {"revision": 1, "do": "absent"})
    assert "confirmed the report for Cat." in told(club)
    assert status(battle) == "confirmed"


def test_a_new_version_needs_every_word_again(club, battle):
    club.report(battle, CONAN_KILLED)
    club.confirm(battle, index=2)
    club.report(battle, first_side_won(stood(units=1), *CONAN_KILLED.accounts[1:]), revision=1)
    assert awaited(club) == "Cat, and Bob or Olive"


def test_an_ally_of_the_reporter_can_dispute(club, battle):
    club.report(battle, CONAN_KILLED)
    assert "Send my own version" in shown(club.cat, battle)
    club.report(battle, PLAIN, index=1, revision=1)
    assert status(battle) == "disputed"
    page = shown(club.bob, battle)
    assert "Ann says" in page
    assert "Cat says" in page
    with refused("stale-report"):
        club.confirm(battle, index=2, revision=1)
    club.confirm(battle, index=2, revision=2)
    assert reloaded(battle).participants[1].fate == "field"


def test_an_ally_who_sends_the_same_figures_disputes_nothing(club, battle):
    club.report(battle, PLAIN)
    club.report(battle, PLAIN, index=1, revision=1)
    assert (status(battle), battle.results.count()) == ("reported", 1)


def test_going_back_to_a_version_does_not_kill_a_warlord_over_his_players_dispute(club, battle):
    club.report(battle, ODO_KILLED)
    club.report(battle, PLAIN, index=3, revision=1)
    send = {"by": club.bob, "battle": battle, "report": ODO_KILLED, "confirming": True}
    with refused("stale-report"):
        reporting.report_result(revision=1, **send)
    assert not reporting.report_result(revision=2, **send)
    assert who_must_act(public_battle(battle.pk)).seats == [club.olive.seat.pk]
    club.confirm(battle, index=3, revision=3)
    assert status(battle) == "confirmed"


def test_ambushes_can_be_claimed_for_an_ally_and_for_an_enemy_who_does_not_confirm(club, battle):
    club.report(battle, first_side_won(stood(), stood(units=1, ambushes=1), stood(), stood(units=1, ambushes=1)))
    assert [each.index for each in report_summary(club.bob, reloaded(battle)).other_claimants] == [1, 3]
    assert report_summary(club.olive, reloaded(battle)).claim.is_plain
    club.confirm(battle, index=2)
    assert not Ambush.objects.filter(sprung_at=None).exists()
    assert audit(club.campaign) == []


def test_the_form_asks_who_is_credited_and_an_amendment_keeps_it(club, battle):
    fields = {f"s{index}-fate": "field" for index in range(4)}
    fields |= {"winner": 0, "turns": 5, "s2-fate": "captured", "s2-turns": 4, "revision": 0, "do": "send"}
    client = signed_in(club.ann)
    url = battle.get_absolute_url() + "report/"
    assert "Choose the enemy who did it" in client.post(url, fields).content.decode()
    assert client.post(url, fields | {"s2-captor": 3}).status_code == 200
    assert client.post(url, fields | {"s2-captor": 1}).status_code == 302
    club.confirm(battle, index=2)
    form = signed_in(club.olive).get(battle.get_absolute_url() + "amend/").context["form"]
    assert form.is_readable
    assert form.report.is_same_as(BLEDDYN_TAKEN)


def test_a_duel_does_not_ask_who_is_credited(club):
    duel = club.arrange(club.ann, club.bob)
    club.reveal(duel)
    assert "captor" not in shown(club.ann, duel, "report/")


def test_corrections_move_a_ransom_undo_a_death_and_void_it_all(club, battle):
    grant(club, club.bob, 9)
    club.report(battle, first_side_won(stood(), fell("killed", 3), fell("captured", 1), stood()))
    club.confirm(battle, index=1)
    club.confirm(battle, index=2)
    assert audit(club.campaign) == []
    mended = first_side_won(stood(), stood(), fell("captured", 0), stood())
    corrections.amend_result(by=club.olive, battle=battle, report=mended, reason="Misheard.", version=stamp(battle))
    assert club.warlord(club.cat).name == "Conan"
    assert (club.honor(club.ann), club.honor(club.cat), club.honor(club.olive)) == ((12, 17), (6, 6), (2, 2))
    assert audit(club.campaign) == []
    corrections.void_result(by=club.olive, battle=battle, reason="Never played.", version=stamp(battle))
    assert (club.honor(club.ann), club.honor(club.bob)) == ((0, 0), (9, 9))
    assert audit(club.campaign) == []


def test_a_challenge_awaits_each_who_has_not_accepted(club):
    challenge = club.arrange_allied([club.ann, club.cat], [club.bob, club.olive])
    type(challenge).objects.filter(pk=challenge.pk).update(status="challenge")
    Participant.objects.filter(index__in=[1, 3]).update(has_accepted=False)
    assert awaited(club) == "Cat and Olive"


def test_the_deadline_stands_in_for_the_player_of_a_slain_warlord(club, clock):
    battle = revealed(club, [club.ann, club.cat], [club.bob])
    set_due(club, battle, confirm_days=3)
    club.report(battle, first_side_won(stood(), fell("killed", 2), stood()))
    club.confirm(battle, index=2)
    wake(clock, day(3))
    assert status(battle) == "confirmed"
    assert audit(club.campaign) == []


def test_the_one_file_chronicle_names_allies_and_captors(club, battle):
    club.report(battle, BLEDDYN_TAKEN)
    club.confirm(battle, index=2)
    text = signed_in(club.ann).get(f"{club.url}downloads/chronicle.html").getvalue().decode()
    assert "Amaury led a raid of 12 AP, beside Conan, against Bleddyn’s raid" in text
    assert "Bleddyn was taken prisoner by Conan" in text
    assert text.count(">Against</p>") == 1
