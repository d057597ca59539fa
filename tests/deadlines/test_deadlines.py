"""A deadline never surprises."""

import re
from datetime import UTC, datetime, timedelta
from importlib import import_module
from zoneinfo import ZoneInfo

import pytest
from django.apps import apps
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from campaigns import ambient
from campaigns.actions.battles import setup
from campaigns.actions.deadlines import expiry, scheduling
from campaigns.actions.deadlines.scheduling import Deadlines
from campaigns.actions.orders import commands
from campaigns.actions.rounds import publishing
from campaigns.management.demo.play import reloaded
from campaigns.models import Battle, Envelope, Notice, User
from campaigns.notifications import reminders
from campaigns.queries.campaign.desk import desk
from campaigns.queries.campaign.next_steps import memberships
from campaigns.rules.orders.army import Orders
from tests.cast import FRENCH_RAID, Club, outcome, refused, signed_in, stamp, told
from tests.pages import submissions

START = datetime(2027, 3, 1, 19, tzinfo=UTC)


def day(number):
    return START + timedelta(days=number)


@pytest.fixture(autouse=True)
def clock():
    with ambient.scripted(1, START) as script:
        yield script


def wake(clock, moment):
    clock.now = moment
    expiry.fire_due()


def open_round(club, *pairs, **due):
    draw = publishing.Draw([(a.seat, b.seat) for a, b in pairs], [])
    number = club.campaign.round_number + 1
    opened = publishing.open_round(by=club.olive, number=number, draw=draw, deadlines=Deadlines(**due))
    return list(opened.battles.order_by("number"))


def set_due(club, battle, **due):
    scheduling.set_deadlines(by=club.olive, battle=battle, deadlines=Deadlines(**due), version=stamp(battle))


def apply(club, battle):
    return expiry.apply_deadline(by=club.olive, battle=battle, version=stamp(battle))


def cards(club):
    return desk(club.fresh(club.olive), ambient.now()).overdue


def headlines(club, viewer):
    return [step.headline for step in memberships([club.fresh(viewer)])[0].steps]


def state(battle):
    fight = reloaded(battle)
    return fight.battle.status, fight.battle.overdue, [participant.sealed_by for participant in fight.participants]


@pytest.mark.parametrize(("draft", "sealer"), [(FRENCH_RAID, "draft"), (Orders("raid", {"warlord": 1}), "default")])
def test_the_deadline_seals_a_legal_draft_or_else_default_orders(club, battle, clock, draft, sealer):
    set_due(club, battle, orders_due=day(2))
    club.roll(battle, 0)
    commands.save_draft(by=club.ann, participant=reloaded(battle).participants[0], orders=draft, version=0)
    wake(clock, day(1))
    assert state(battle) == ("orders", False, ["", ""])
    wake(clock, day(2))
    wake(clock, day(3))
    assert state(battle) == ("revealed", False, [sealer, "default"])
    assert (reloaded(battle).participants[0].orders == draft) == (sealer == "draft")
    assert told(club).count("The seals are broken") == 1


@pytest.mark.parametrize("disputed", [False, True])
def test_an_unanswered_report_is_confirmed_but_a_disputed_one_is_not(club, battle, clock, disputed):
    set_due(club, battle, confirm_days=3)
    club.reveal(battle)
    club.report(battle)
    if disputed:
        club.report(battle, outcome(turns=6), index=1, revision=1)
    wake(clock, day(3))
    assert reloaded(battle).battle.status == ("disputed" if disputed else "confirmed")


@pytest.mark.parametrize("sealed", [0, 1, 2])
def test_game_due_alone_sends_the_battle_to_the_organizer_whoever_has_sealed(club, battle, clock, sealed):
    set_due(club, battle, play_due=day(1))
    for index in range(sealed):
        club.seal(battle, index)
    _, _, sealers = state(battle)
    wake(clock, day(1))
    assert state(battle)[1:] == (True, sealers)
    assert [card.button for card in cards(club)] == [""]
    with refused("nothing-to-apply"):
        apply(club, battle)


def test_game_due_alone_sends_no_reminder_of_orders(club, battle):
    User.objects.update(email="player@example.org", wants_mail=True)
    set_due(club, battle, play_due=day(0.5))
    reminders.queue_owed(START)
    assert not Notice.objects.filter(kind="reminder").exists()


def test_battles_of_an_earlier_release_learn_to_wake_when_the_game_is_due(club, battle):
    set_due(club, battle, play_due=day(1))
    Battle.objects.update(wake_at=None)
    [name] = [name for _, name in MigrationLoader(None).disk_migrations if name.endswith("_overdue_battles")]
    import_module(f"campaigns.migrations.{name}").wake_unrevealed_battles(apps, None)
    assert reloaded(battle).battle.wake_at == day(1)


@pytest.mark.parametrize("due", [{"orders_due": day(1)}, {"play_due": day(1)}])
def test_a_challenge_accepted_late_is_with_the_organizer_and_nothing_is_sealed(db, clock, due):
    club = Club(challenges=1)
    open_round(club, (club.olive, club.cat), **due)
    battle = setup.challenge(by=club.ann, rival=club.bob.seat)
    wake(clock, day(1))
    assert state(battle) == ("challenge", True, ["", ""])
    setup.answer_challenge(by=club.bob, battle=battle, accept=True)
    wake(clock, day(1) + timedelta(minutes=1))
    assert state(battle) == ("orders", True, ["", ""])
    assert reloaded(battle).battle.deadline == day(1)


@pytest.mark.parametrize(
    ("late", "expected"),
    [(15 * 60, ("revealed", False, ["default", "default"])), (15 * 60 + 1, ("orders", True, ["", ""]))],
)
def test_a_deadline_found_over_15_minutes_late_seals_nothing(club, battle, clock, late, expected):
    set_due(club, battle, orders_due=day(1))
    wake(clock, day(1) + timedelta(seconds=late))
    assert state(battle) == expected


def test_the_organizer_is_told_what_late_orders_will_do_and_applies_them_once(club, battle, clock):
    set_due(club, battle, orders_due=day(1))
    club.seal(battle, 0)
    wake(clock, day(6))
    assert headlines(club, club.olive) == ["A late battle needs your decision"]
    assert headlines(club, club.cat) == []
    assert headlines(club, club.ann) == ["Your orders are sealed"]
    [card] = cards(club)
    assert "a standard one, for Bleddyn. It reveals both armies" in card.words
    version = stamp(battle)
    with pytest.raises(PermissionDenied):
        expiry.apply_deadline(by=club.ann, battle=battle, version=version)
    assert apply(club, battle)
    with refused("stale"):
        expiry.apply_deadline(by=club.olive, battle=battle, version=version)
    assert state(battle) == ("revealed", False, ["player", "default"])
    assert cards(club) == headlines(club, club.olive) == []


def test_a_late_confirmation_waits_for_the_organizer_and_is_marked_in_his_own_battle(club, clock):
    battle = club.arrange(club.olive, club.bob)
    set_due(club, battle, confirm_days=1)
    club.reveal(battle)
    club.report(battle, outcome(fates=("field", "killed")))
    wake(clock, day(6))
    assert (state(battle)[:2], club.honor(club.olive)) == (("reported", True), (0, 0))
    assert "the report by Olive (Odo won and Bleddyn was killed)" in cards(club)[0].words
    apply(club, battle)
    assert state(battle)[:2] == ("confirmed", False)
    assert (
        "An organizer decided this in their own battle. Olive applied the deadline" in reloaded(battle).battle.marks[-1]
    )


def test_in_his_own_battle_he_seals_before_he_applies_the_deadline(club, clock):
    [battle] = open_round(club, (club.olive, club.bob), orders_due=day(1))
    wake(clock, day(6))
    assert headlines(club, club.olive) == ["A late battle needs your decision", "Roll your levy"]
    assert cards(club)[0].button == ""
    with refused("seal-first"):
        apply(club, battle)
    club.seal(battle, 0)
    assert "Your own orders become final" in cards(club)[0].words
    apply(club, battle)
    fight = reloaded(battle)
    assert (fight.battle.status, fight.participants[0].final, len(fight.battle.marks)) == ("revealed", True, 1)


def test_a_deadline_that_has_not_passed_cannot_be_applied(club, battle):
    set_due(club, battle, orders_due=day(1))
    with refused("nothing-to-apply"):
        apply(club, battle)


def test_once_a_wrong_clock_is_put_right_the_deadline_can_run_on(club, battle, clock):
    set_due(club, battle, orders_due=day(1))
    wake(clock, day(400))
    wake(clock, START)
    assert cards(club)[0].button == "Let the deadline run"
    apply(club, battle)
    assert state(battle) == ("orders", False, ["", ""])
    wake(clock, day(1))
    assert state(battle)[0] == "revealed"


def test_with_one_mustered_elsewhere_neither_is_sealed_and_no_one_learns_which(db, clock):
    seen = []
    for rolled in (0, 1):
        clock.now = START
        club = Club()
        others = [club.arrange(club.ann, club.cat), club.arrange(club.bob, club.cat)]
        battle = club.arrange(club.ann, club.bob)
        set_due(club, battle, orders_due=day(1))
        club.roll(others[rolled], 0)
        wake(clock, day(1))
        assert not apply(club, battle)
        assert state(battle) == ("orders", True, ["", ""])
        assert not Envelope.objects.filter(participant__battle=battle).exists()
        seen.append((told(club), [(card.words, card.button) for card in cards(club)]))
    assert seen[0] == seen[1]
    assert "could still not be sealed" in told(club)


def test_the_deadline_can_be_applied_once_the_other_battle_is_settled(club, battle, clock):
    club.reveal(battle)
    blocked = club.arrange(club.cat, club.ann)
    set_due(club, blocked, orders_due=day(1))
    wake(clock, day(1))
    [card] = cards(club)
    assert (card.words, card.button) == ("No orders can be sealed until Amaury has finished battle 1.", "")
    club.report(battle)
    club.confirm(battle)
    assert apply(club, blocked)
    assert state(blocked) == ("revealed", False, ["default", "default"])


def test_the_desk_takes_no_more_queries_for_more_overdue_battles(club, clock):
    olive, counts = signed_in(club.olive), []
    for pair in ((club.ann, club.bob), (club.cat, club.seat("Dan"))):
        battle = club.arrange(*pair)
        set_due(club, battle, confirm_days=1)
        club.reveal(battle)
        club.report(battle)
        wake(clock, clock.now + timedelta(days=2))
        olive.get(f"{club.url}desk/")
        with CaptureQueriesContext(connection) as queries:
            assert olive.get(f"{club.url}desk/").text.count("Confirm the report") == len(counts) + 1
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_deadline_put_off_across_a_clock_change_keeps_its_hour(db):
    club, london = Club(time_zone="Europe/London"), ZoneInfo("Europe/London")
    [battle] = open_round(club, (club.ann, club.bob), orders_due=datetime(2027, 3, 25, 19, tzinfo=london))
    version = battle.round.version
    scheduling.postpone_round(by=club.olive, days=7, version=version)
    with refused("stale"):
        scheduling.postpone_round(by=club.olive, days=7, version=version)
    assert reloaded(battle).battle.wake_at == datetime(2027, 4, 1, 18, tzinfo=UTC)


def test_a_battle_8_days_late_cannot_be_postponed_by_7(club, clock):
    [battle] = open_round(club, (club.ann, club.bob), orders_due=day(1), play_due=day(20))
    wake(clock, day(9))
    with refused("deadline-past"):
        scheduling.postpone_battle(by=club.olive, battle=battle, days=7, version=stamp(battle))
    with refused("deadline-past"):
        scheduling.postpone_round(by=club.olive, days=8, version=battle.round.version)
    scheduling.postpone_battle(by=club.olive, battle=battle, days=9, version=stamp(battle))
    expiry.fire_due()
    assert state(battle) == ("orders", False, ["", ""])
    assert reloaded(battle).battle.unmet_deadlines == {"orders_due": day(10), "play_due": day(29)}


def test_a_deadline_that_was_met_neither_moves_nor_stands_in_the_way(club, clock):
    [battle] = open_round(club, (club.ann, club.bob), orders_due=day(1), play_due=day(9))
    club.reveal(battle)
    wake(clock, day(8))
    scheduling.postpone_round(by=club.olive, days=1, version=battle.round.version)
    moved = reloaded(battle).battle
    assert (moved.orders_due, moved.play_due) == (moved.round.orders_due, moved.round.play_due) == (day(1), day(10))


@pytest.mark.parametrize("path", ["b/1/postpone/", "rounds/postpone/"])
def test_postponing_shows_the_dates_and_moves_only_to_those_it_showed(club, clock, path):
    [battle] = open_round(club, (club.ann, club.bob), orders_due=day(1))
    wake(clock, day(9))
    olive, url = signed_in(club.olive), club.url + path

    def postpone(page, days):
        form = next(form for form in submissions(page.text, url) if "shown" in form.data)
        return olive.post(url, form.data | {"days": days})

    def dates(page):
        return re.findall(r"(?:From|To) (?:<b>)?(\w+ \d+ Mar)", page.text)

    page = olive.get(url)
    assert dates(page) == ["Tue 2 Mar", "Tue 16 Mar"]
    page = postpone(page, 7)
    assert "would be Tue 9 Mar 2027, 19:00 UTC, which has passed. Postpone by at least 9 days." in page.text
    page = postpone(page, 10)
    assert "Nothing has been postponed yet" in page.text
    assert dates(page) == ["Tue 2 Mar", "Fri 12 Mar"]
    assert reloaded(battle).battle.orders_due == day(1)
    assert postpone(page, 10).status_code == 302
    assert "changed since you opened the page" in postpone(page, 10).text
    assert reloaded(battle).battle.orders_due == day(11)


def notice(club, battle):
    html = signed_in(club.ann).get(battle.get_absolute_url()).text
    words = strip_tags(re.search(r'id="deadline">(.*?)</p>', html, re.DOTALL).group(1))
    return " ".join(words.split()).split(". ")


def test_a_battle_gives_its_next_deadline_in_two_sentences(club):
    (battle,) = open_round(club, (club.ann, club.bob), orders_due=day(3), play_due=day(7), confirm_days=2)
    due, if_missed = notice(club, battle)
    assert re.fullmatch(r"Orders are due by .+ \(3 days left\), and the game by .+", due)
    assert if_missed == "For a late player, a saved army or a standard one is used."
    club.reveal(battle)
    due, if_missed = notice(club, battle)
    assert re.fullmatch(r"Play and report by .+ \(7 days left\)", due)
    assert if_missed == "After that, the organizer decides."
    club.report(battle)
    due, if_missed = notice(club, battle)
    assert re.fullmatch(r"The result must be confirmed by .+ \(2 days left\)", due)
    assert if_missed == "If no one answers, the report stands."
