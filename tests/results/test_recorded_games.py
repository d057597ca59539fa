"""Games that were played without the site."""

from datetime import date, timedelta

import pytest
from django.core.exceptions import PermissionDenied

from campaigns import ambient
from campaigns.actions.ledger import corrections
from campaigns.actions.orders import commands
from campaigns.actions.results import recording, reporting
from campaigns.actions.rounds import pickups
from campaigns.actions.warlords import editing
from campaigns.management.demo.play import reloaded
from campaigns.models import Battle, Campaign, Envelope
from campaigns.paths import path_to
from campaigns.pictures.qr import qr_svg
from campaigns.queries import obstacles
from campaigns.queries.ledger.audit import audit
from campaigns.queries.ledger.events import totals
from campaigns.queries.results.recorded_games import today
from campaigns.queries.rounds.pairings import latest_round
from campaigns.queries.rounds.tables import round_tables
from campaigns.rules.results.report import Account, Fate, RecordedArmy, Report
from campaigns.rules.rulebooks.shipped import shipped_rules
from tests.cast import Club, buy, envelope, grant, refused, signed_in, stamp, told
from tests.exports import exported
from tests.pages import submissions
from tests.transfer.seasons import imported


@pytest.fixture
def club(db):
    return Club(rules=shipped_rules())


def duel(fate=Fate.WITHDREW, *, winner_points=None, loser_points=None, stance="raid"):
    """The first wins in 7 turns, beating one unit. The second probed, and left after 6."""
    winner = Account(Fate.FIELD, 7, {"units": 1}, army=RecordedArmy(stance, winner_points))
    return Report(0, 7, (winner, Account(fate, 6, army=RecordedArmy("probe", loser_points))))


def record(club, by, first, second, report=None, **options):
    sides = [[club.warlord(first)], [club.warlord(second)]]
    options = {"played_on": today(club.campaign)} | options
    return recording.record_game(by=by, sides=sides, report=report or duel(), **options)


def confirm(battle, by, revision=1):
    reporting.confirm_result(by=by, battle=battle, revision=revision)


def status_of(battle):
    return reloaded(battle).battle.status


def honors(battle):
    return [participant.honor for participant in reloaded(battle).participants]


def test_a_players_record_counts_once_his_opponent_confirms(club):
    battle = record(club, club.ann, club.ann, club.bob)
    assert (status_of(battle), totals(club.ann.seat.pk).earned) == ("reported", 0)
    with refused("own-report"):
        confirm(battle, club.ann)
    confirm(battle, club.bob)
    assert totals(club.ann.seat.pk).earned == honors(battle)[0] > 0
    assert audit(club.campaign) == []


def test_an_organizers_entry_stands_at_once_and_is_marked_only_if_he_fought(club):
    theirs = record(club, club.olive, club.ann, club.bob)
    his = record(club, club.olive, club.olive, club.cat)
    assert status_of(theirs) == status_of(his) == "confirmed"
    assert reloaded(theirs).battle.marks == []
    assert "Olive recorded" in reloaded(his).battle.marks[0]


def test_the_odds_count_only_when_every_army_is_given(club):
    plain = honors(record(club, club.olive, club.ann, club.bob, duel(loser_points=3100)))
    outnumbered = duel(winner_points=2000, loser_points=3100)
    battle = record(club, club.olive, club.ann, club.bob, outnumbered)
    assert honors(battle) == [plain[0] + 2, plain[1]]
    assert reloaded(battle).participants[0].underdog


@pytest.mark.parametrize("recorder", ["ann", "olive"])
def test_sending_it_twice_records_one_game(club, recorder):
    by = getattr(club, recorder)
    assert record(club, by, club.ann, club.bob) == record(club, by, club.ann, club.bob)
    assert Battle.objects.count() == 1


def test_when_both_record_the_game_the_second_is_sent_to_the_first(club):
    record(club, club.ann, club.ann, club.bob)
    with refused("recorded-already"):
        record(club, club.bob, club.bob, club.ann)


def test_who_may_record_what(club):
    with refused("not-his-game"):
        record(club, club.cat, club.ann, club.bob)
    with refused("not-yet-played"):
        record(club, club.ann, club.ann, club.bob, played_on=today(club.campaign) + timedelta(days=1))
    with refused("no-stance"):
        record(club, club.ann, club.ann, club.bob, duel(stance="siege"))
    Campaign.objects.update(pickup_games=False)
    with refused("not-arranged"):
        record(club, club.ann, club.ann, club.bob)
    assert not Battle.objects.exists()


def test_deeds_have_a_loose_bound(club):
    def beating(units):
        winner = Account(Fate.FIELD, 7, {"units": units}, army=RecordedArmy("raid"))
        return Report(0, 7, (winner, duel().accounts[1]))

    with refused("too-many-recorded"):
        record(club, club.olive, club.ann, club.bob, beating(31))
    assert status_of(record(club, club.olive, club.ann, club.bob, beating(30))) == "confirmed"


def test_it_settles_an_arranged_battle_whose_levy_carries_over(club):
    arranged = club.arrange(club.bob, club.ann)
    commands.roll_levy(by=club.bob, participant=reloaded(arranged).participants[0])
    faces = envelope(club.bob, arranged, 0).faces
    assert record(club, club.ann, club.ann, club.bob, settles=arranged.number) == arranged
    assert not Envelope.objects.exists()
    assert obstacles.to_withdraw_round(club.campaign, latest_round(club.campaign)).code == "round-begun"
    confirm(arranged, club.bob)
    assert [participant.outcome for participant in reloaded(arranged).participants] == ["loss", "win"]
    later = club.arrange(club.bob, club.cat)
    commands.roll_levy(by=club.bob, participant=reloaded(later).participants[0])
    assert envelope(club.bob, later, 0).faces == faces
    assert audit(club.campaign) == []


def test_a_false_record_of_an_arranged_battle_is_struck_out_and_the_battle_set_up_again(club):
    arranged = club.arrange(club.ann, club.bob)
    record(club, club.ann, club.ann, club.bob, settles=arranged.number)
    with pytest.raises(PermissionDenied):
        recording.strike_record(by=club.cat, battle=arranged)
    again = recording.strike_record(by=club.bob, battle=arranged)
    assert (status_of(arranged), status_of(again)) == ("called-off", "orders")
    assert again.round == arranged.round
    with refused("settled"):
        recording.strike_record(by=club.bob, battle=arranged)
    assert audit(club.campaign) == []


def test_striking_out_a_record_escapes_no_deadline_and_cannot_be_amended_back(club):
    arranged = club.arrange(club.ann, club.bob)
    passed = ambient.now() - timedelta(hours=1)
    Battle.objects.update(orders_due=passed, overdue=True)
    record(club, club.ann, club.ann, club.bob, settles=arranged.number)
    with refused("orders-closed"):
        commands.roll_levy(by=club.bob, participant=reloaded(arranged).participants[1])
    again = reloaded(recording.strike_record(by=club.ann, battle=arranged)).battle
    assert (again.orders_due, again.overdue) == (passed, True)
    assert obstacles.to_amend(reloaded(arranged)).code == "struck-out"


def test_a_record_can_be_struck_out_though_the_pair_has_another_battle_ahead(club):
    arranged = club.arrange(club.ann, club.bob)
    record(club, club.ann, club.ann, club.bob, settles=arranged.number)
    club.arrange(club.ann, club.bob)
    assert recording.strike_record(by=club.bob, battle=arranged) == arranged
    assert status_of(arranged) == "called-off"


def test_a_captive_cannot_spend_his_ransom_or_change_his_motivation_before_he_confirms(club):
    grant(club, club.bob, 5)
    record(club, club.ann, club.ann, club.bob, duel(Fate.CAPTURED))
    with refused("recorded-game"):
        buy(club, club.bob, "esteem")
    warlord = club.warlord(club.bob)
    with refused("has-fought"):
        editing.change_warlord(by=club.bob, warlord=warlord, name="B", motivation="raider", domain=warlord.domain)


def test_a_death_confirmed_late_leaves_the_battles_that_were_paid_meanwhile_to_the_father(club):
    fatal = record(club, club.ann, club.ann, club.bob, duel(Fate.KILLED))
    meanwhile = club.fight(club.cat, club.bob).battle
    confirm(fatal, club.bob)
    assert reloaded(meanwhile).participants[1].warlord.name == "Bleddyn"
    assert audit(club.campaign) == []


def test_a_record_that_waits_takes_no_table_and_does_not_keep_the_pair_from_playing(club):
    waiting = record(club, club.ann, club.ann, club.bob)
    with refused("recorded-already"):
        record(club, club.olive, club.ann, club.bob)
    assert pickups.play_now(by=club.ann, rival=club.bob.seat) != waiting
    assert [table.number for table in round_tables(club.campaign, 1)] == [None, 1]


def test_a_stance_can_be_disputed_and_amended(club):
    battle = record(club, club.ann, club.ann, club.bob)
    reporting.report_result(by=club.bob, battle=battle, report=duel(stance="invade"), revision=1)
    page = signed_in(club.ann).get(battle.get_absolute_url()).text
    assert "stance and army" in page
    confirm(battle, club.ann, revision=2)
    invading = honors(battle)[0]
    corrections.amend_result(by=club.olive, battle=battle, report=duel(), reason="A raid.", version=stamp(battle))
    assert reloaded(battle).participants[0].stance == "raid"
    assert totals(club.ann.seat.pk).earned == honors(battle)[0] < invading
    assert audit(club.campaign) == []


def test_a_recorded_death_hands_his_other_unsettled_battles_to_his_heir(club):
    waiting = record(club, club.cat, club.cat, club.bob)
    record(club, club.olive, club.ann, club.bob, duel(Fate.KILLED))
    assert reloaded(waiting).participants[1].warlord == club.warlord(club.bob)
    assert club.warlord(club.bob).generation == 2
    assert audit(club.campaign) == []


def test_allies_are_recorded_in_any_order(club):
    arranged = club.arrange_allied([club.ann, club.cat], [club.bob])
    army = RecordedArmy("probe")
    captive = Account(Fate.CAPTURED, 3, captor=1, army=army)
    report = Report(1, 5, (captive, Account(Fate.FIELD, 5, army=army), Account(Fate.FIELD, 5, army=army)))
    sides = [[club.warlord(club.bob)], [club.warlord(club.cat), club.warlord(club.ann)]]
    played_on = today(club.campaign)
    recording.record_game(by=club.olive, sides=sides, report=report, played_on=played_on, settles=arranged.number)
    ann, cat, bob = reloaded(arranged).participants
    assert (ann.outcome, cat.outcome, bob.fate, bob.captor) == ("win", "win", "captured", cat.index)


TYPED = {"winner": "0", "turns": "7", "s0-stance": "raid", "s0-fate": "field", "s1-fate": "field", "do": "send"}


def test_the_form_keeps_what_was_typed_and_every_page_shows_the_game(club):
    ann = signed_in(club.ann)
    form_url = ann.get(f"{club.url}record/", {"second": club.bob.seat.number}).url
    typed = TYPED | {"played_on": str(today(club.campaign)), "s0-points": "20,5"}
    refusal = ann.post(form_url, typed).text
    assert "The stance of Bleddyn: Choose the one that was played." in refusal
    assert 'value="20,5"' in refusal
    battle_url = ann.post(form_url, typed | {"s1-stance": "invade"}).url
    assert "Raid, 20½ AP" in signed_in(club.bob).get(battle_url).text
    confirm(Battle.objects.get(), club.bob)
    assert "which was played without the site" in told(club)
    warlord = club.warlord(club.ann).get_absolute_url()
    assert "led a raid of 20½ AP against Bleddyn’s invasion, and" in ann.get(warlord).text
    for url in (battle_url, warlord):
        assert "Recorded afterwards" in ann.get(url).text
    olive = signed_in(club.olive)
    for task in ("table/", "proof/", "sheet/"):
        assert olive.get(battle_url + task).url == battle_url


@pytest.mark.parametrize("lineup", ["2", "2v2", "2v99", "1-2-3-4-5v6", "av3"])
def test_a_lineup_that_cannot_be_is_not_found(club, lineup):
    assert signed_in(club.olive).get(f"{club.url}record/{lineup}/").status_code == 404


def test_the_blank_sheet_has_the_forms_fields_and_its_address(club):
    olive = signed_in(club.olive)
    sheet = olive.get(f"{club.url}blank-sheet/").text
    form = olive.get(f"{club.url}record/2v3/").text
    labels = ["Played on", "Who won?", "Turns played", "Stance", "Army size in AP", "Fate", "Turns completed"]
    for label in [*labels, *(deed.name for deed in club.campaign.rules.tallied_deeds)]:
        assert label in sheet
        assert label in form
    assert qr_svg(f"http://testserver{club.url}record/", "QR code of the form that records a game") in sheet


def test_a_recorded_game_does_not_take_its_player_away_from_showing_his_code(club):
    record(club, club.ann, club.ann, club.bob)
    assert signed_in(club.bob).get(f"{club.url}play/poll/?after=0").status_code == 204


def test_an_organizer_corrects_the_date_on_the_record_and_nothing_else_moves(club):
    battle = record(club, club.olive, club.ann, club.bob)
    honor, olive, url = club.honor(club.ann), signed_in(club.olive), f"{battle.get_absolute_url()}date/"
    assert url in olive.get(path_to("manage_battle", club.campaign.slug, battle.number)).text
    [form] = submissions(olive.get(url).text, url)
    assert form.data["played_on"] == str(today(club.campaign))
    for _ in range(2):
        page = olive.post(url, form.data | {"played_on": "2020-02-29"}, follow=True).text
    assert "Played on 29 February 2020." in page
    assert told(club).count(f"Olive corrected the date of battle {battle.number} to 29 February 2020.") == 1
    assert (club.honor(club.ann), audit(club.campaign)) == (honor, [])
    assert imported(exported(club.campaign)).campaign.battles.get().played_on == date(2020, 2, 29)


def test_a_date_is_not_corrected_to_the_future_from_a_stale_page_or_by_a_player(club):
    battle = record(club, club.ann, club.ann, club.bob)
    now = today(club.campaign)
    yesterday = now - timedelta(days=1)
    with refused("not-yet-played"):
        recording.redate_game(by=club.olive, battle=battle, played_on=now + timedelta(days=1), version=str(now))
    with refused("stale"):
        recording.redate_game(by=club.olive, battle=battle, played_on=yesterday, version="2020-01-01")
    with pytest.raises(PermissionDenied):
        recording.redate_game(by=club.ann, battle=battle, played_on=yesterday, version=str(now))
    with refused("not-recorded"):
        recording.redate_game(by=club.olive, battle=club.arrange(club.olive, club.cat), played_on=now, version="")
    assert reloaded(battle).battle.played_on == now
