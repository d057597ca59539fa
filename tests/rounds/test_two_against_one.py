"""With an odd number, two warlords of low rank can fight one of high rank in place of a bye."""

from random import Random

from campaigns.forms.rounds import PlanForm
from campaigns.models import Bye
from campaigns.queries.battles.fights import fights
from campaigns.queries.rounds.roll_call import roll_call
from campaigns.rules.pairing import Entrant, two_against_one
from tests.cast import grant, signed_in


def fields(club, order, **others):
    roll = roll_call(club.campaign)
    plan = {"number": roll.number, "step": "pairs", "method": "matched", "paired_by": "matched"}
    seats = {"active": " ".join(map(str, roll.active)), "order": " ".join(map(str, order))}
    return plan | seats | {"shown": roll.version(order)} | others


def planned(club, order, **others):
    form = PlanForm(fields(club, order, **others), roll_call(club.campaign))
    assert form.is_valid()
    return form.plan(Random(0))


def test_the_two_lowest_fight_the_one_of_highest_rank_whom_they_have_met_least():
    entrants = [Entrant(1, 3, 40), Entrant(2, 3, 30), Entrant(3, 2, 0), Entrant(4, 1, 9), Entrant(5, 1, 5)]
    assert two_against_one(entrants) == [5, 4, 1]
    entrants[0].met[4] = 1
    assert two_against_one(entrants) == [5, 4, 2]


def test_it_keeps_the_other_pairs_and_can_be_swapped_and_undone(club):
    dan = club.seat("Dan")
    for honor, viewer in enumerate((club.cat, club.olive, club.ann, club.bob), 1):
        grant(club, viewer, honor)
    assert dan.seat.number == 5
    plan = planned(club, [2, 1, 3, 4, 5], do="trio")
    assert (plan.duellists, plan.trio, plan.left_over) == ([2, 1], [5, 4, 3], None)
    assert planned(club, plan.order, has_trio=True, picked=1, pick=3).trio == [5, 4, 1]
    assert planned(club, plan.order, has_trio=True, do="afresh").trio == [5, 4, 3]
    undone = planned(club, plan.order, has_trio=True, do="bye")
    assert (undone.order[:2], undone.trio, undone.left_over.seat) == ([2, 1], [], dan.seat)


def test_an_even_number_or_a_lone_player_has_no_trio(club):
    assert not planned(club, [1, 2, 3, 4], has_trio=True, do="trio").has_trio
    assert not planned(club, [1], has_trio=True, do="trio").has_trio


def test_publishing_gives_no_bye_and_each_ally_has_met_the_enemy_but_not_the_other(club):
    signed_in(club.olive).post(f"{club.url}rounds/new/", fields(club, [2, 4, 3], has_trio=True, do="publish"))
    assert [fight.title for fight in fights(club.campaign)] == ["Amaury and Conan against Bleddyn"]
    assert not Bye.objects.exists()
    roll = roll_call(club.campaign)
    assert [dict(roll.players[seat].entrant.met) for seat in (2, 3, 4)] == [{3: 1}, {2: 1, 4: 1}, {3: 1}]
    assert roll.trio([1, 2, 3]).notes == ["A rematch for Amaury"]
