import secrets
from urllib.parse import urlencode

import pytest
from django.test import Client

from campaigns.actions.battles.setup import arrange_battle
from campaigns.actions.table_mode import taps as table_actions
from campaigns.management.demo.play import reloaded
from campaigns.models import Ambush, ChronicleEntry, Tap
from campaigns.queries.table_mode.board import tallied
from campaigns.rules.orders.seal import fingerprint
from tests.cast import FRENCH_AMBUSH, sentences, signed_in
from tests.exports import exported

WOOD = {"cover": "heavy", "place": "The <b>wood</b> by the ford"}


class Phone:
    """One viewer's phone, in table mode for battle 1."""

    def __init__(self, club, viewer):
        self.client = signed_in(viewer)
        self.url = f"{club.url}b/1/table/"

    def send(self, *presses, **fields):
        """Send a queue, as the script does."""
        queue = [urlencode({"key": secrets.token_hex(8), "do": do} | fields) for do in presses]
        return self.client.post(f"{self.url}sync/", {"press": queue}).json()

    def press(self, do, **fields):
        """Press a button of the plain page."""
        return self.client.post(self.url, {"nonce": secrets.token_hex(8), "do": do} | fields)

    @property
    def text(self):
        """All that the site shows this phone: the page, and what its script is sent."""
        return self.client.get(self.url).text + self.client.get(f"{self.url}sync/").text


@pytest.fixture
def ann(club, battle):
    club.reveal(battle, FRENCH_AMBUSH)
    return Phone(club, club.ann)


@pytest.fixture
def bob(club, ann):
    return Phone(club, club.bob)


def test_the_table_opens_with_the_reveal(club, battle):
    ann = Phone(club, club.ann)
    assert ann.client.get(ann.url).url == battle.get_absolute_url()
    assert ann.client.get(f"{ann.url}sync/").status_code == 409


def test_the_tally_of_both_phones_is_ready_for_the_report(battle, ann, bob, django_assert_num_queries):
    ann.send("mark turn 1", "mark turn 2", "mark s0-deed-knights 1", "mark s1-deed-units 1")
    bob.send("mark turn 2", "mark s1-fate-captured 2", "mark turn 3")
    assert ann.client.get(f"{ann.url}end/").url.endswith("/b/1/report/?from=tally")
    fight = reloaded(battle)
    with django_assert_num_queries(1):
        found = tallied(fight)
    assert found.report.as_json() == {
        "winner": None,
        "turns": 3,
        "sides": [
            {"fate": "field", "turns": 3, "deeds": {"knights": 1}, "captor": None},
            {"fate": "captured", "turns": 2, "deeds": {"units": 1}, "captor": 0},
        ],
    }


def test_a_tally_in_which_nothing_stands_says_nothing(battle, ann):
    ann.send("mark turn 1", key="firsttap")
    ann.send("undo firsttap")
    assert tallied(reloaded(battle)) is None


@pytest.fixture
def question_url(ann, bob):
    """The address of the question that is open once each phone has counted a first unit for Amaury."""
    for phone in (ann, bob):
        phone.send("mark s0-deed-units 1", seen=0)
    return f"{ann.url}end/"


def units(battle):
    return tallied(reloaded(battle)).report.accounts[0].deeds["units"]


def test_a_question_is_answered_once_for_both_phones(battle, ann, bob, question_url):
    assert "How many times in all?" in bob.client.get(question_url).text
    assert ann.client.post(question_url, {"version": "2", "s0-deed-units": "2"}).url.endswith("report/?from=tally")
    late = bob.client.post(question_url, {"version": "2", "s0-deed-units": "1"}, follow=True)
    assert "had already been answered" in late.text
    assert units(battle) == 2


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"version": "2"}, "Choose an answer"),
        ({"version": "2", "s0-deed-units": "9"}, "Choose an answer"),
        ({"version": "1", "s0-deed-units": "2"}, "The tally changed while"),
    ],
)
def test_a_missing_or_stale_answer_stores_nothing(ann, question_url, fields, why):
    assert why in ann.client.post(question_url, fields).text
    assert Tap.objects.count() == 2


def test_only_its_players_answer(club, question_url):
    signed_in(club.olive).post(question_url, {"version": "2", "s0-deed-units": "2"})
    assert Tap.objects.count() == 2


def test_a_tap_that_arrives_after_the_answer_opens_the_question_again(battle, ann, bob, question_url):
    ann.client.post(question_url, {"version": "2", "s0-deed-units": "2"})
    bob.send("mark s0-deed-units 2", seen=0)
    assert tallied(reloaded(battle)).questions


def test_a_phone_that_has_gone_quiet_is_named_to_the_other_player(club, battle, ann, bob):
    ann.send("mark turn 1")
    assert tallied(reloaded(battle)).quiet_phone_warning == ""
    bob.send("mark turn 2")
    ann.send("mark turn 3", "mark turn 4")
    fight = reloaded(battle)
    warning = tallied(fight).quiet_phone_warning
    assert "Bob was keeping the tally too, but has sent nothing since before the last 2 taps" in warning
    assert tallied(fight, club.bob).quiet_phone_warning == ""


def test_the_table_says_whether_a_report_agrees_with_it(club, battle, ann):
    ann.send("mark turn 1", "mark turn 2", "mark turn 3", "mark turn 4", "mark s1-fate-withdrew 4", "mark turn 5")
    club.report(battle)
    assert "agrees with this tally" in ann.text
    assert ann.send("mark s1-deed-camps 1")["differs"]
    club.confirm(battle)
    assert "The confirmed result differs from this tally" in ann.text


def test_a_place_that_arrives_after_the_result_is_its_owners_alone(club, battle, ann, bob):
    club.report(battle)
    club.confirm(battle)
    assert "was not sealed" in ann.send("place 0 1", **WOOD)["refused"][0]
    assert "by the ford" in ann.text
    assert "by the ford" not in bob.text + exported(club.campaign).decode()


def test_a_press_sent_again_adds_nothing_even_after_its_undo(ann):
    ann.send("mark turn 1", key="firsttap")
    ann.send("undo firsttap")
    assert ann.send("mark turn 1", key="firsttap")["marks"] == {}
    assert Tap.objects.count() == 2


def test_plain_forms_count_once_and_undo(ann):
    for _ in range(2):
        assert ann.press("mark turn 1", nonce="one page").status_code == 302
    assert "Hold 3 more turns for full honor" in ann.text
    ann.press(f"undo {Tap.objects.get().key}")
    assert "Hold 4 more turns for full honor" in ann.text


def test_taps_move_no_stamp_and_the_idle_poll_is_one_query(club, battle, ann, django_assert_num_queries):
    campaign_stamp = club.campaign.stamp
    battle_stamp = reloaded(battle).battle.stamp
    poll = ann.send()["poll"]
    with django_assert_num_queries(1):
        assert ann.client.get(poll).status_code == 204
    later = ann.send("mark turn 1")["poll"]
    assert club.campaign.stamp == campaign_stamp
    assert reloaded(battle).battle.stamp == battle_stamp
    assert [ann.client.get(url).status_code for url in (poll, later)] == [200, 204]
    ann.send("spring 0 1")
    assert ann.client.get(later).status_code == 200
    assert club.campaign.stamp != campaign_stamp


def test_the_page_takes_the_same_few_queries_however_long_the_battle(ann, django_assert_num_queries):
    for turns in (1, 40):
        ann.send(*(f"mark turn {n}" for n in range(1, turns + 1)))
        with django_assert_num_queries(6):
            ann.client.get(ann.url)


def test_others_can_watch_but_not_tap(club, ann):
    ann.send("mark turn 1")
    for viewer in (club.cat, club.olive):
        watcher = Phone(club, viewer)
        assert "Hold 3 more turns" in watcher.text
        assert "data-mark" not in watcher.text
        assert watcher.press("mark turn 2").status_code == 403
    assert Client().get(ann.url).status_code == 404


def test_a_steward_taps_for_the_house(club):
    club.seal(arrange_battle(by=club.olive, first=club.ann.seat, second=None, steward=club.cat.seat), 0)
    assert Phone(club, club.cat).send("mark s1-deed-units 1")["refused"] == []
    assert Tap.objects.get().sender == 1


@pytest.mark.parametrize(
    "do",
    ["", "mark turn -1", "mark turn 100", "mark s0-deed-won 1", "undo", "\0", "x" * 9000, "spring 0 9", "place 0 1"],
)
def test_a_bad_press_is_refused_and_the_rest_of_the_queue_counts(ann, do):
    answer = ann.send(do, "mark turn 1")
    assert len(answer["refused"]) == len(answer["marks"]) == 1
    assert ann.press(do).context["refused"] == answer["refused"]


def test_a_queue_and_a_tally_have_limits(ann, monkeypatch):
    assert ann.send(*["mark turn 1"] * 51) == {"refused": ["Send at most 50 presses at once."]}
    monkeypatch.setattr(table_actions, "MOST_TAPS", 2)
    assert "holds 2 taps" in ann.send("mark turn 1", "mark turn 2", "mark turn 3")["refused"][0]


def test_a_deed_beyond_the_enemy_army_is_kept_and_queried(ann):
    answer = ann.send("mark s0-deed-camps 1", "mark s0-deed-camps 2")
    assert len(answer["marks"]) == 2
    assert "claims 2 camps, but Bleddyn had 1" in answer["parts"]["doubts"]


def test_the_tally_closes_with_the_result(club, battle, ann):
    club.report(battle)
    club.confirm(battle)
    answer = ann.send("mark turn 1")
    assert (answer["open"], answer["marks"], len(answer["refused"])) == (False, {}, 1)


def test_a_place_is_secret_until_its_owner_springs_it_and_then_matches_its_seal(club, ann, bob):
    ann.press("place 0 1", **WOOD)
    ambush = Ambush.objects.get()
    for other in (bob, Phone(club, club.olive)):
        assert ambush.place_fingerprint in other.text
        assert not any(secret in other.text for secret in ("ford", "Heavy", "2 Spearmen", ambush.place_salt))
    assert "Only its owner" in bob.send("spring 0 1")["refused"][0]
    assert "Only its owner" in bob.send("place 0 1", **WOOD)["refused"][0]
    ann.send("spring 0 1", "spring 0 1")
    assert f"place|{ambush.place_salt}|heavy|The &lt;b&gt;wood&lt;/b&gt; by the ford" in bob.text
    assert fingerprint(f"place|{ambush.place_salt}|heavy|{WOOD['place']}") == ambush.place_fingerprint
    assert sum("sprang" in text for text in sentences(ChronicleEntry.objects)) == 1


def test_a_place_can_be_replaced_until_turn_1_is_done(ann, bob):
    ann.send("place 0 1", **WOOD)
    assert not ann.send("place 0 1", cover="slope", place="The hill")["refused"]
    bob.send("mark turn 1")
    late = ann.press("place 0 1", cover="light", place="The hedge")
    assert "play has begun" in late.text
    assert 'value="The hedge"' in late.text
    assert not ann.send("place 0 1", cover="slope", place="The hill")["refused"]
    assert Ambush.objects.get().place == "The hill"


@pytest.mark.parametrize(("turns", "placed"), [(1, True), (2, False)])
def test_undoing_a_slip_reopens_the_places_but_winding_the_battle_back_does_not(ann, turns, placed):
    marks = ann.send(*(f"mark turn {n + 1}" for n in range(turns)))["marks"]
    ann.send(f"undo {' '.join(marks)}", "place 0 1", **WOOD)
    assert bool(Ambush.objects.get().place) == placed


def test_an_imported_ambush_that_is_a_fingerprint_alone_can_be_sprung(ann, bob):
    Ambush.objects.update(troop="", stands=0, salt="")
    assert not ann.send("spring 0 1")["refused"]
    assert "only the check code is here" in bob.text
