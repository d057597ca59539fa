"""Battles with allies, from setting up to the reveal."""

from datetime import timedelta
from random import Random

import pytest
from django.core.exceptions import PermissionDenied

from campaigns import ambient
from campaigns.access import Viewer
from campaigns.actions.battles import army_corrections, setup
from campaigns.actions.deadlines import expiry, scheduling
from campaigns.actions.orders import commands
from campaigns.actions.rounds import byes
from campaigns.actions.seats import players, status
from campaigns.actions.transaction import writing
from campaigns.actions.warlords import editing
from campaigns.management.demo.play import give_next_orders, reloaded
from campaigns.models import Battle, Bye, Seat
from campaigns.queries import obstacles
from campaigns.queries.orders.levies import known_musters
from campaigns.rules.rulebooks.tournament import as_event
from tests.cast import FRENCH_AMBUSH, FRENCH_RAID, Club, buy, envelope, grant, refused, signed_in, stamp, told


@pytest.fixture
def allied(club):
    return club.arrange_allied([club.ann, club.cat], [club.bob, club.olive])


def drop(club, battle, viewer):
    participant = reloaded(battle).of_seat(viewer.seat.pk)
    setup.drop_warlord(by=club.olive, participant=participant, reason="He is ill.", version=stamp(battle))


def retire(viewer):
    status.set_status(by=viewer, seat=viewer.seat, status=Seat.Status.RETIRED)


def read(viewer, url):
    response = signed_in(viewer).get(url)
    assert response.status_code == 200
    return " ".join(response.text.split())


def unclaimed(club, name):
    [seat] = players.add_players(by=club.olive, names=[name])
    editing.create_warlord(by=club.olive, seat=seat, name=f"Sir {name}", motivation="heroic", domain="feudal-french")
    return Viewer(club.campaign, None, seat)


def test_unsound_sides_are_refused(club, allied):
    with refused("same-warlord"):
        club.arrange_allied([club.ann, club.cat], [club.bob, club.cat])
    with refused("same-warlord"):
        club.arrange_allied([club.ann, club.ann], [club.bob])
    with refused("side-too-large"):
        club.arrange_allied([club.ann, club.cat, club.olive, club.seat("Dan"), club.seat("Eve")], [club.bob])
    with refused("already-arranged"):
        club.arrange_allied([club.olive, club.bob], [club.cat, club.ann])
    with refused("house-and-allies"):
        setup.arrange_battle(
            by=club.olive, first=club.ann.seat, second=None, steward=club.bob.seat, first_allies=[club.cat.seat]
        )
    assert Battle.objects.count() == 1


def test_the_same_warlords_on_other_sides_are_no_twin(club, allied):
    club.arrange_allied([club.ann, club.bob], [club.cat, club.olive])
    club.arrange(club.ann, club.bob)
    assert Battle.objects.count() == 3


def test_the_form_folds_allies_away_and_keeps_them_after_a_refusal(club):
    url = f"{club.url}battles/new/"
    assert "<details > <summary>Add allies" in read(club.olive, url)
    ann, bob, cat = (viewer.seat.number for viewer in (club.ann, club.bob, club.cat))
    client = signed_in(club.olive)
    twice = client.post(url, {"first": ann, "second": bob, "first_allies_1": cat, "second_allies_2": cat})
    assert "Conan is named more than once" in twice.text
    assert "<details open>" in twice.text
    client.post(url, {"first": ann, "second": bob, "first_allies_2": cat})
    assert reloaded(Battle.objects.get()).title == "Amaury and Conan against Bleddyn"


def test_orders_are_secret_from_allies_until_the_last_seal(club, allied):
    for index in range(3):
        club.seal(allied, index)
    assert envelope(club.cat, allied, 0) is None
    assert signed_in(club.cat).get(f"{allied.get_absolute_url()}s/0/orders/").status_code == 403
    assert not reloaded(allied).battle.is_revealed
    club.seal(allied, 3)
    assert [each.stance for each in reloaded(allied).participants] == ["raid"] * 4


def test_the_deadline_seals_for_all_who_are_late(club, allied):
    club.seal(allied, 3)
    due = scheduling.Deadlines(ambient.now() + timedelta(days=1))
    scheduling.set_deadlines(by=club.olive, battle=allied, deadlines=due, version=stamp(allied))
    drop(club, allied, club.ann)
    with ambient.scripted(1, due.orders_due):
        expiry.fire_due()
    assert [each.sealed_by for each in reloaded(allied).participants] == ["default", "default", "player"]


def test_one_who_leaves_drops_out_alone_unless_he_is_the_last_of_his_side(club, allied):
    retire(club.ann)
    fight = reloaded(allied)
    assert (fight.title, fight.battle.status) == ("Conan against Bleddyn and Odo", "orders")
    assert fight.battle.marks == ["Amaury dropped out of the battle, as Ann has left."]
    retire(club.cat)
    assert [(each.index, each.outcome) for each in reloaded(allied).participants] == [
        (0, "loss"),
        (1, "win"),
        (2, "win"),
    ]


def test_dropping_the_last_who_has_not_sealed_reveals_the_rest(club, allied):
    club.seal(allied, 0)
    club.seal(allied, 2)
    club.seal(allied, 3, FRENCH_AMBUSH)
    drop(club, allied, club.cat)
    fight = reloaded(allied)
    assert [(each.index, each.stance) for each in fight.participants] == [(0, "raid"), (1, "raid"), (2, "raid")]
    assert fight.participants[2].ambushes.count() == 1
    assert "Every check passes" in read(club.cat, f"{allied.get_absolute_url()}proof/")
    [mark] = fight.battle.marks
    assert mark == "An organizer decided this in their own battle. Olive dropped Conan from the battle: He is ill."
    with refused("revealed"):
        drop(club, allied, club.bob)


def test_the_last_of_a_side_cannot_be_dropped(club):
    battle = club.arrange_allied([club.ann, club.cat], [club.bob])
    with refused("last-of-side"):
        drop(club, battle, club.bob)


def test_his_levy_carries_over_and_stays_secret(club, allied):
    club.roll(allied, 1, (5, 1, 4))
    club.seal(allied, 1)
    drop(club, allied, club.cat)
    conan = club.warlord(club.cat)
    assert known_musters(club.cat, conan).exists()
    assert not known_musters(club.bob, conan).exists()
    duel = club.arrange(club.cat, club.seat("Dan"))
    assert "Use this levy" in read(club.cat, duel.get_absolute_url())
    club.roll(duel, 0)
    assert envelope(club.cat, duel, 0).faces == ("5", "1", "4")


def test_a_bye_gives_way_and_comes_back_for_each_of_them(club):
    round_ = club.arrange(club.ann, club.bob).round
    with writing(club.olive) as act:
        for viewer in (club.cat, club.olive):
            byes.give_bye(act, round_, club.warlord(viewer))
    battle = club.arrange_allied([club.ann, club.cat], [club.bob, club.olive])
    assert not Bye.objects.exists()
    drop(club, battle, club.cat)
    assert Bye.objects.get().seat == club.cat.seat
    setup.call_off(by=club.olive, battle=battle, reason="Snow.", version=stamp(battle))
    assert Bye.objects.count() == 2


def test_a_stale_tab_never_acts_for_another(club, allied):
    url = allied.get_absolute_url()
    conan = reloaded(allied).participants[1]
    drop(club, allied, club.cat)
    with refused("dropped-out"):
        commands.roll_levy(by=club.cat, participant=conan)
    assert "has dropped out" in signed_in(club.cat).post(f"{url}s/1/roll/").text
    signed_in(club.bob).post(f"{url}s/2/roll/")
    assert envelope(club.bob, allied, 1).is_mustered
    for place in range(3):
        club.seal(allied, place)
    late = signed_in(club.olive).post(f"{url}s/3/orders/", {"stance": "probe", "do": "seal"}, follow=True)
    assert "nothing was changed" in late.text
    assert "has dropped out" in signed_in(club.cat).post(f"{url}s/1/orders/").text


def test_a_stale_button_does_not_make_the_organizer_proxy_for_another_seat(club):
    dan, eve = unclaimed(club, "Dan"), unclaimed(club, "Eve")
    battle = club.arrange_allied([club.ann, dan], [eve])
    signed_in(club.olive).post(f"{battle.get_absolute_url()}s/2/act-for/", {"seat": dan.seat.number})
    assert not any(each.by_proxy for each in reloaded(battle).participants)


def test_an_organizer_seals_for_good_before_he_reaches_an_allys_seat(club):
    battle = club.arrange_allied([club.olive, unclaimed(club, "Dan"), club.cat], [club.bob])
    ally = reloaded(battle).participants[1]
    with refused("seal-first"):
        setup.act_for(by=club.olive, participant=ally)
    assert obstacles.to_reissue(club.olive, club.cat.seat).code == "seal-first"
    club.seal(battle, 0)
    setup.act_for(by=club.olive, participant=ally)
    assert reloaded(battle).participants[0].final


def test_the_shared_phone_is_for_duels_only(club, allied):
    url = allied.get_absolute_url()
    assert "Pass one phone" not in read(club.ann, url)
    for address in ("pass/", "pass/ambushes/", "pass/confirm/"):
        assert signed_in(club.ann).get(url + address).status_code == 403


def test_the_reveal_shows_skills_and_an_allys_army_can_be_mended(club, allied):
    grant(club, club.cat, 50)
    buy(club, club.cat, "combat")
    for index in range(4):
        club.seal(allied, index)
    assert "<b>Skills:</b> Combat +1" in read(club.bob, allied.get_absolute_url())
    assert "Correct the army of Odo" in read(club.olive, f"{allied.get_absolute_url()}manage/")
    stands = {**FRENCH_RAID.stands, "spearmen": 3}
    odo = reloaded(allied).participants[3]
    army_corrections.mend_list(
        by=club.olive, participant=odo, stands=stands, dismounted={}, reason="Lost.", version=stamp(allied)
    )
    assert reloaded(allied).participants[3].orders.stands == stands


def test_a_tournament_shows_no_skills(db, rules):
    club = Club(rules=as_event(rules, size=50000, keep_domains=True))
    battle = club.arrange_allied([club.ann, club.cat], [club.bob])
    for index in range(3):
        club.seal(battle, index)
    page = read(club.bob, battle.get_absolute_url())
    assert "The armies" in page
    assert "Skills" not in page


def test_the_organizer_drops_one_and_forfeits_a_side_by_form(club, allied):
    url = allied.get_absolute_url()
    assert "Drop a warlord" in read(club.olive, f"{url}manage/")
    client = signed_in(club.olive)
    sent = {"participant": club.cat.seat.number, "reason": "Ill", "version": stamp(allied)}
    assert client.post(f"{url}drop/", sent).status_code == 302
    assert "That warlord has dropped out already" in client.post(f"{url}drop/", sent).text
    client.post(f"{url}forfeit/", {"winner": 1, "reason": "Absent", "version": stamp(allied)})
    assert "Bleddyn and Odo won by forfeit over Amaury" in read(club.ann, url)


class TestChallenges:
    @pytest.fixture
    def challenge(self, club):
        with writing(club.olive) as act:
            act.campaign.challenges = 2
        return setup.challenge(
            by=club.ann, rival=club.bob.seat, own_allies=[club.cat.seat], rival_allies=[club.olive.seat]
        )

    def test_it_awaits_everyone_who_was_named(self, club, challenge):
        assert "to fight beside Amaury, against Bleddyn and Odo" in read(club.cat, challenge.get_absolute_url())
        for viewer in (club.bob, club.bob, club.olive):
            setup.answer_challenge(by=viewer, battle=challenge, accept=True)
        assert reloaded(challenge).battle.status == "challenge"
        assert told(club).count("Bob accepted the challenge") == 1
        assert "Waiting for Cat to answer" in read(club.bob, challenge.get_absolute_url())
        setup.answer_challenge(by=club.cat, battle=challenge, accept=True)
        assert reloaded(challenge).battle.status == "orders"

    def test_one_who_declines_drops_out_alone(self, club, challenge):
        setup.answer_challenge(by=club.cat, battle=challenge, accept=True)
        setup.answer_challenge(by=club.olive, battle=challenge, accept=True)
        setup.answer_challenge(by=club.bob, battle=challenge, accept=False)
        fight = reloaded(challenge)
        assert (fight.title, fight.battle.status) == ("Amaury and Conan against Odo", "orders")
        with refused("dropped-out"):
            setup.answer_challenge(by=club.bob, battle=challenge, accept=False)

    def test_it_is_off_when_a_whole_side_declines(self, club, challenge):
        setup.answer_challenge(by=club.bob, battle=challenge, accept=False)
        setup.answer_challenge(by=club.olive, battle=challenge, accept=False)
        assert reloaded(challenge).battle.status == "called-off"

    def test_it_is_off_when_the_challenger_leaves(self, club, challenge):
        retire(club.ann)
        assert reloaded(challenge).battle.status == "called-off"

    def test_no_one_answers_for_another_player(self, club, challenge):
        with pytest.raises(PermissionDenied):
            setup.answer_challenge(by=club.olive, battle=challenge, accept=True, seat=club.cat.seat)

    def test_an_ally_can_still_be_challenged(self, club, challenge):
        assert [each.name for each in obstacles.rivals(club.campaign.pk, club.ann.seat.pk, 1)] == ["Conan"]

    def test_an_organizer_answers_for_each_unclaimed_seat(self, club, challenge):
        dan, eve = unclaimed(club, "Dan"), unclaimed(club, "Eve")
        battle = setup.challenge(by=club.ann, rival=dan.seat, rival_allies=[eve.seat])
        assert "Accept for Eve" in read(club.olive, battle.get_absolute_url())
        signed_in(club.olive).post(f"{battle.get_absolute_url()}accept/", {"seat": eve.seat.number})
        assert [each.seat.name for each in reloaded(battle).yet_to_accept] == ["Dan"]


def test_a_challenge_whose_maker_drops_out_is_not_charged_to_his_ally(db):
    club = Club(challenges=1)
    battle = setup.challenge(by=club.ann, rival=club.bob.seat, own_allies=[club.cat.seat])
    for invited in (club.bob, club.cat):
        setup.answer_challenge(by=invited, battle=battle, accept=True)
    drop(club, battle, club.ann)
    for _ in range(2):
        give_next_orders(battle, Random(1))
    assert reloaded(battle).participants[0].seat == club.cat.seat
    assert obstacles.to_challenge(club.fresh(club.cat)) is None
