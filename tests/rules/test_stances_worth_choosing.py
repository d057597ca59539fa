"""Victory by stance and the odds, under the rules that a new campaign starts with."""

from fractions import Fraction

import pytest

from campaigns.queries.orders.builder import stance_advice
from campaigns.rules.orders.stance import Muster
from campaigns.rules.results import honor
from campaigns.rules.results.report import Fielded
from campaigns.rules.rulebooks import pace
from campaigns.rules.rulebooks.shipped import shipped_rules
from campaigns.rules.rulebooks.tournament import as_event
from campaigns.rules.words import percent
from tests.cast import first_release_rules, outcome
from tests.rulebooks.test_rulesets import edited

RULES = shipped_rules()


def award(motivation, stance, raised, enemy_cost, report, rules=RULES):
    """He fields only 6 AP, whatever he has raised."""
    french = RULES.domain("feudal-french")
    own = Fielded("Guy", motivation, rules.stance(stance), french, {"knights": 3}, side=0, points=raised * 100)
    enemy = Fielded("Odo", "heroic", rules.stance("invade"), french, {"archers": enemy_cost}, side=1, points=9000)
    return honor.award(rules, [own, enemy], report, 0)


def test_a_heroic_probe_of_19_that_beats_31_earns_15():
    earned = award("heroic", "probe", 19, 31, outcome(turns=6, deeds=({"knights": 1}, {})))
    assert ([line.honor for line in earned.lines], earned.honor) == ([6, 5, 2, 2], 15)


@pytest.mark.parametrize(("turns", "lines", "total"), [(4, [5, 2, 5], 12), (3, [5, 2], 3)])
def test_a_raider_of_20_who_sacks_a_camp_of_48_has_the_odds_only_if_he_holds(turns, lines, total):
    report = outcome(1, turns + 1, fates=("withdrew", "field"), deeds=({"camps": 1}, {}))
    earned = award("raider", "raid", 20, 48, report)
    assert ([line.honor for line in earned.lines], earned.honor) == (lines, total)


@pytest.mark.parametrize(("raised", "enemy", "bonus"), [(20, 24, 0), (20, 25, 1), (26, 25, 1), (14, 90, 5), (20, 6, 0)])
def test_the_odds_are_full_steps_over_his_budget_up_to_five(raised, enemy, bonus):
    assert award("heroic", "raid", raised, enemy, outcome()).honor == 3 + 2 + bonus


def test_the_first_releases_rules_pay_four_and_no_odds():
    assert award("heroic", "raid", 14, 90, outcome(), first_release_rules()).honor == 4 + 2


def test_a_tournament_counts_the_odds_in_its_own_points():
    assert as_event(RULES, size=50_000).odds.step == 5000


@pytest.mark.parametrize(
    ("rules", "shown"),
    [
        (RULES, ["3", "5", "7"]),
        (first_release_rules(), ["4"] * 3),
        (edited(RULES, stances__1__victory=None, deeds__6__values__raider=1), ["3", "1 to 4", "7"]),
        (edited(RULES, deeds=[]), ["0"] * 3),
    ],
)
def test_the_adviser_says_what_victory_is_worth(rules, shown):
    assert [advice.victory for advice in stance_advice(Muster(rules, rules.domains[0], 2000, 3))] == shown


def test_the_pace_of_each_stance_and_motivation():
    raid, probe, invade = (pace.stance_pace(RULES, stance) for stance in RULES.stances)
    assert (raid.holds, probe.holds, invade.holds) == (Fraction(5, 6), Fraction(3, 4), Fraction(2, 3))
    assert probe.honor[0] == Fraction("11.55") * Fraction(7, 8)
    gaps = [(pace.motivation_gap(rules), pace.stance_gap(rules)) for rules in (RULES, first_release_rules())]
    assert [tuple(map(percent, pair)) for pair in gaps] == [("0.4%", "5.0%"), ("13.1%", "11.9%")]
