"""A battle of four is one battle. These are made by hand, from two duels."""

import pytest
from django.db.models import F

from campaigns.management.demo.play import reloaded
from campaigns.models import Mustering, Participant, Result
from campaigns.queries.battles.fights import fights
from campaigns.queries.campaign.overview import Overview
from campaigns.queries.results.participant_results import participant_results
from campaigns.queries.rounds.encounters import encounters_of
from campaigns.queries.rounds.pairings import entrants
from campaigns.queries.standings import heads
from campaigns.queries.warlords.battles import battles_of
from campaigns.rules import ledger
from campaigns.rules.ledger import Combatant, Fought
from campaigns.rules.results import bounds
from campaigns.rules.results.report import Account, Fate, Report


def report(winner=0, bleddyn=Fate.CAPTURED, captor=2, odo=Fate.WITHDREW, deeds=({}, {})):
    """Amaury and Conan, who did `deeds`, hold the field after 3 turns. `bleddyn` and `odo` are their enemies' fates."""
    amaury_deeds, conan_deeds = deeds
    accounts = (
        Account(Fate.FIELD, 3, amaury_deeds),
        Account(bleddyn, 2, captor=captor),
        Account(Fate.FIELD, 3, conan_deeds),
        Account(odo, 3),
    )
    return Report(winner, 3, accounts)


@pytest.fixture
def fight(club):
    kept = club.fight(club.ann, club.bob).battle
    merged = club.fight(club.cat, club.olive).battle
    merged.participants.update(battle=kept, index=F("index") + 2)
    merged.delete()
    Result.objects.update(data=report().as_json())
    return reloaded(kept)


def names(participants):
    return [participant.warlord.name for participant in participants]


def test_each_knows_his_allies_and_his_enemies(club, fight):
    amaury = fight.participants[0]
    assert (names(amaury.allies), names(amaury.enemies)) == (["Conan"], ["Bleddyn", "Odo"])
    assert [each.title for each in fights(club.campaign)] == ["Amaury and Conan against Bleddyn and Odo"]
    with pytest.raises(ValueError, match="too many"):
        _ = amaury.opponent


def test_the_overview_the_pairings_and_his_history_read_it_as_one(club, fight):
    overview = Overview(club.campaign)
    assert [len(pairing.participants) for pairing in overview.pairings] == [4]
    ann = entrants(club.campaign, 2, heads(club.campaign), encounters_of(club.campaign), [])[club.ann.seat.number]
    assert set(ann.met) == {club.bob.seat.number, club.olive.seat.number}
    [conans] = battles_of(club.warlord(club.cat))
    assert [enemy.name for enemy in conans.enemies] == ["Bleddyn", "Odo"]
    assert "against Bleddyn’s raid of 12 AP and Odo’s raid of 12 AP" in conans.tale
    assert "took Bleddyn prisoner" in conans.tale


def test_a_side_wins_and_only_the_named_captor_is_paid_for_a_captive(fight):
    summed = participant_results(fight, report())
    assert [each.outcome for each in summed] == ["win", "loss", "win", "loss"]
    assert [each.honor for each in summed] == [6, 0, 12, 1]
    assert [each.honor for each in participant_results(fight, report(captor=None))] == [6, 0, 6, 1]


@pytest.mark.parametrize(("odo", "held"), [(Fate.WITHDREW, True), (Fate.FIELD, False)])
def test_a_draw_leaves_him_the_field_only_if_every_enemy_withdrew(fight, odo, held):
    assert participant_results(fight, report(winner=None, bleddyn=Fate.WITHDREW, odo=odo))[0].held is held


def test_a_sides_deeds_together_are_bounded_by_the_enemy_armies_together(fight):
    def problems(**reported):
        return [problem.message for problem in bounds.problems(fight.rules, fight.fielded(), report(**reported))]

    assert problems(deeds=({"camps": 2}, {})) == []
    assert problems(deeds=({"camps": 2}, {"camps": 1})) == [
        "Amaury and Conan together claim 3 camps, but Bleddyn and Odo had 2."
    ]
    assert problems(captor=3) == ["Only an enemy can have captured or killed Bleddyn."]


@pytest.mark.parametrize(("captor", "purses"), [(2, [0, 4, 5]), (None, [0, 9, 0])])
def test_the_ransom_goes_to_the_captor_if_there_is_one(rules, captor, purses):
    combatants = (Combatant(1, 0, Fate.FIELD), Combatant(2, 9, Fate.CAPTURED, captor), Combatant(3, 0, Fate.FIELD))
    books = ledger.replay({1: 3, 2: 3, 3: 3}, [Fought(1, rules, combatants)])
    assert [books.of[seat].purse for seat in (1, 2, 3)] == purses


def test_a_secret_roll_leaves_the_participants_table_as_it_was(club, battle):
    before = list(Participant.objects.order_by("pk").values())
    club.roll(battle, 0)
    assert Mustering.objects.get().warlord.name == "Amaury"
    assert list(Participant.objects.order_by("pk").values()) == before
