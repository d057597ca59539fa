import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns.rules.dba.about_face import about_face, footprint
from campaigns.rules.dba.combat import TROOPS, follow_up, losers_fate
from campaigns.rules.dba.contact import judge
from campaigns.rules.dba.elements import DEPTHS, Element, gap, overlap
from campaigns.rules.refusal import Refusal

DEFENDER = Element(0, 0, 0, 20)
elements = st.builds(Element, st.integers(-70, 70), st.integers(-70, 70), st.integers(0, 360), st.sampled_from(DEPTHS))


def test_a_warband_destroys_three_types_and_pushes_back_four():
    fates = {loser: losers_fate("Warbands", loser, doubled=False).code for loser in TROOPS}
    assert {loser for loser in fates if fates[loser] == "destroyed"} == {"Pikes", "Blades", "Spears"}
    assert {loser for loser in fates if fates[loser] == "recoils"} == {"Auxilia", "Psiloi", "Warbands", "Bows"}
    assert fates["Knights"] == "not_covered"


def test_a_doubled_loser_or_another_winner_is_not_covered():
    assert losers_fate("Warbands", "Blades", doubled=True).code == "not_covered"
    assert losers_fate("Knights", "Blades", doubled=False).code == "not_covered"


def test_three_types_must_follow_up_unless_excused():
    must = {winner for winner in TROOPS if follow_up(winner, overlapping=False, in_contact=False).code == "must"}
    assert must == {"Knights", "Scythed Chariots", "Warbands"}
    assert follow_up("Knights", overlapping=True, in_contact=False).code == "excused"
    assert follow_up("Knights", overlapping=False, in_contact=True).code == "excused"
    assert follow_up("Spears", overlapping=True, in_contact=False).code == "never"


@pytest.mark.parametrize(
    ("place", "codes"),
    [
        ((60, 30, 270), ["allowed", "apart"]),
        ((60, 20, 270), ["allowed", "apart"]),
        ((60, 19, 270), ["forbidden", "apart"]),
        ((60, 20, 260), ["forbidden", "apart"]),
        ((0, 0, 180), ["forbidden", "lined_up"]),
        ((1, 0, 180), ["forbidden", "offset"]),
        ((0, -1, 180), ["forbidden", "apart"]),
        ((40, 0, 180), ["forbidden", "offset"]),
        ((20, 20, 270), ["allowed", "lined_up"]),
        ((-20, 20, 90), ["allowed", "lined_up"]),
        ((-20, 25, 90), ["allowed", "offset"]),
        ((0, 20, 0), ["allowed", "lined_up"]),
        ((0, 20, 360), ["allowed", "lined_up"]),
        ((40, 0, 0), ["allowed", "askew"]),
        ((0, -15, 0), ["forbidden", "askew"]),
        ((0, 1, 180), ["overlap"]),
        ((0, 0, 181), ["overlap"]),
        ((0, 0, 0), ["overlap"]),
    ],
)
def test_a_position_is_judged_for_the_flank_and_for_lining_up(place, codes):
    assert [verdict.code for verdict in judge(Element(*place), DEFENDER)] == codes


def test_meeting_only_at_the_rear_corner_is_pointed_out():
    _, at_the_corner = judge(Element(20, 0, 270), DEFENDER)
    _, along_the_flank = judge(Element(20, 20, 270), DEFENDER)
    assert "rear corner" in at_the_corner.reason
    assert "rear corner" not in along_the_flank.reason


@given(elements)
def test_left_and_right_are_judged_alike(attacker):
    mirrored = Element(-attacker.x, attacker.y, 360 - attacker.facing, attacker.depth)
    assert [one.code for one in judge(attacker, DEFENDER)] == [one.code for one in judge(mirrored, DEFENDER)]


@given(elements, elements)
def test_a_base_cannot_reach_another_by_moving_less_than_the_gap(one, other):
    assert overlap(one, other) or not overlap(one.advanced(gap(one, other) * 0.99), other)


def test_an_about_face_measures_from_the_old_front_edge():
    end = about_face(DEFENDER, distance=50, wheel=0, alone=True, at_start=True).end
    assert (end.front, end.facing) == (pytest.approx(50j), 180)


def test_a_wheel_after_it_keeps_one_front_corner_still():
    move = about_face(DEFENDER, distance=50, wheel=90, alone=True, at_start=True)
    assert move.end.corners[1] == pytest.approx(move.marched.corners[1])
    assert (move.end.front, move.end.facing) == (pytest.approx(-20 + 70j), 270)


@pytest.mark.parametrize(("alone", "at_start", "code"), [(False, True, "group"), (True, False, "moved")])
def test_only_a_lone_element_may_about_face_and_only_at_the_start(alone, at_start, code):
    move = about_face(DEFENDER, distance=50, wheel=0, alone=alone, at_start=at_start)
    assert (move.verdict.code, move.end) == (code, None)


def test_a_thousand_men_fill_a_sixth_of_their_base():
    verdict = footprint(men=1000, ranks=8, spacing=6, base_width=40, base_depth=15).verdict
    assert "5.86 times" in verdict.headline
    assert all(figures in verdict.reason for figures in ("750 × 48 ft", "15.6:1", "2.67:1", "2.56 mm"))


def test_a_formation_needs_a_man_for_each_rank():
    with pytest.raises(Refusal, match="8 ranks need"):
        footprint(men=7, ranks=8, spacing=6, base_width=40, base_depth=15)
