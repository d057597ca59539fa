"""Army lists in the shapes that other games and other hands give them."""

from random import Random

import pytest

from campaigns.importers.army_lists.reading import read_text
from campaigns.rules.orders import army, fill, legality
from campaigns.rules.orders.domain import NO_LIMIT
from campaigns.rules.orders.stance import Muster
from campaigns.rules.rulebooks.keys import new_key
from tests.importers.test_domain_tables import complaints, troops
from tests.importers.test_untidy_tables import BOWS, figures

DBM = """Frisians
Description\tType\tAP\tMin\tMax\tNotes
C-in-C\tIrr Kn(O)\t15\t1\t1
Nobles\tIrr Kn(F)\t9\t4\t12\tMay dismount as Bd(O)
Spearmen\tIrr Sp(I)\t3\t8\t-
Baggage\tIrr Bge(I)\t0\t0\t6

Notes:
At most 2 personalities.
Frisians cross marsh at full speed.
No <b>allies</b>.
"""


@pytest.mark.parametrize("heading", ["Type", "Troop type", "DBM type"])
def test_a_description_names_the_troops_and_they_keep_their_type(heading):
    domain = read_text(DBM.replace("\tType", f"\t{heading}"), in_army_points=False).domain
    assert [(troop.name, troop.type, troop.kind) for troop in domain.troops] == [
        ("C-in-C", "Irr Kn(O)", "warlord"),
        ("Nobles", "Irr Kn(F)", "knights"),
        ("Spearmen", "Irr Sp(I)", "infantry"),
        ("Baggage", "Irr Bge(I)", "baggage"),
    ]


@pytest.mark.parametrize("heading", ["Unit", "Troop type"])
def test_a_description_beside_the_names_is_kept_as_words(heading):
    bows = read_text(f"{heading},Description,Cost,Stands\nBows,Shoot twice,1,0-4").domain.troops[1]
    assert (bows.name, bows.special) == ("Bows", "Shoot twice")


def test_special_rules_are_kept_without_headings_totals_or_limits():
    domain = read_text(DBM + "Total\t\t27\n").domain
    assert domain.special_rules == "Frisians cross marsh at full speed.\nNo <b>allies</b>."
    assert (domain.by_key["nobles"].special, domain.personalities) == ("May dismount as Bd(O)", 2)


def test_a_long_rule_is_kept_whole_or_its_cut_is_told():
    assert len(read_text(BOWS + "Bows shoot. " * 100).domain.special_rules) == 1199
    assert "were cut at the limit" in " ".join(read_text(BOWS + "Bows shoot. " * 300).remarks)


def test_a_condition_stays_with_the_troops_under_it():
    domain = read_text(BOWS + "Only after 1150 AD:\nPikes,1,0-4\n\nBills,1,0-4").domain
    assert [troop.special for troop in domain.troops[1:]] == ["", "Only after 1150 AD", ""]


def test_a_replacement_keeps_types_and_rules_that_it_does_not_state():
    domain = read_text("Unit,Cost,Stands\nNobles,8,0-4").over(read_text(DBM).domain).domain
    assert (domain.troops[1].type, domain.troops[1].special) == ("Irr Kn(F)", "May dismount as Bd(O)")
    assert domain.special_rules.startswith("Frisians cross")


@pytest.mark.parametrize(("name", "kind"), [("Camp", "baggage"), ("Bge", "baggage"), ("Wagons", "levy")])
def test_free_troops_in_numbers_are_not_leaders(name, kind):
    assert troops(read_text(f"Unit,Cost,Stands\nC-in-C,15,1\n{name},0,0-6"))[1][1] == kind


def test_baggage_cannot_lie_in_ambush(rules):
    terms = Muster(rules, read_text(DBM).domain, 20000, 3).terms("raid")
    assert [troop.name for troop in terms.ambush_troops] == ["Nobles", "Spearmen"]


@pytest.mark.parametrize(
    ("cell", "limits"),
    [
        *((cell, (0, 4)) for cell in ("-/4", "– / 4", "0/4", "max 4")),
        *((cell, (2, NO_LIMIT)) for cell in ("2/-", "2+", "2 or more", "at least 2", "2-∞")),
        *((cell, (0, NO_LIMIT)) for cell in ("-", "-/-", "any")),
        ("6/18", (6, 18)),
    ],
)
def test_either_end_of_min_max_may_be_open(cell, limits):
    assert figures(read_text(f"Troops\tPoints\tMin/Max\nBows\t1\t{cell}")) == [("Bows", 100, *limits)]


def test_a_lone_general_is_the_warlord():
    domain = read_text("Troops,Points,Min/Max\nBows,45,2/-\nGeneral,125,1", in_army_points=False).domain
    assert (domain.warlord.name, domain.warlord.cost, len(domain.troops)) == ("General", 12500, 2)


@pytest.mark.parametrize("cost", ["Cost in AP", "Points per element", "AP each", "Cost/base", "DBM points value"])
def test_a_heading_may_have_more_words(cost):
    table = f"Unit,Hit points,Move in inches,{cost},Number of elements,Total cost\nBows,3,6,1,0-4,4"
    assert troops(read_text(table))[1] == ("Bows", "infantry", "", 6, 100, 0, 4)


def test_a_plain_heading_wins_over_a_wordy_one():
    assert figures(read_text("Unit,Upgrade cost,Cost,Stands\nBows,5,1,0-4")) == [("Bows", 100, 0, 4)]


@pytest.mark.parametrize("error", ["#N/A", "#REF!", "#NAME?", "#NV", "#¡VALOR!", "Err:502", "####"])
def test_an_error_value_is_no_name(error):
    assert f"A3 (Unit): “{error}” is a spreadsheet's error" in complaints(f"{BOWS}{error},1,0-4".encode())[0]


@pytest.mark.parametrize(
    "second",
    [
        "\nDanes\nUnit,Cost,Stands\nAxes,1,0-4",
        "Unit,Stands,Cost\nAxes,4,1",
        "Unit,Cost,Stands\nDanish Warlord,0,1",
        "Danes\nDanish Warlord,0,1",
    ],
)
def test_a_second_list_is_refused_where_it_begins(second):
    assert "a second list begins here" in complaints(f"{BOWS}Warlord,0,1\n{second}".encode())[0]


@pytest.mark.parametrize("between", ["", "Page 2\n", "Frisians\n", "Frisians (continued)\n", "Cavalry\n"])
def test_one_list_may_repeat_its_header(between):
    assert len(figures(read_text(f"Frisians\n{BOWS}{between}Unit,Cost,Stands\nRiders,1,0-4"))) == 2


def test_another_general_under_a_condition_begins_no_second_list():
    assert len(troops(read_text(f"{BOWS}C-in-C,15,1\nOnly after 1150:\nC-in-C on foot,9,0-1"))) == 3


def test_an_empty_cell_among_spaces_shifts_nothing():
    table = """
Unit      QT  Move  Cost  Min  Max  Notes
Knights   E      9     2    6   18
Spearmen               1    5    6  Slow
弓兵弓兵  P            1    0    4
"""
    assert [troop[2:] for troop in troops(read_text(table))[1:]] == [
        ("E", 9, 200, 6, 18),
        ("", 0, 100, 5, 6),
        ("P", 0, 100, 0, 4),
    ]


def test_a_short_row_that_does_not_line_up_is_refused():
    table = b"Unit  Cost  Stands  Move\nMounted Knights  2  4  9\nFoot Spearmen  4  6"
    assert "Row 3: it has fewer cells than the header" in complaints(table)[0]


def test_names_in_other_scripts_have_keys_of_their_own():
    keys = {new_key(name, ()) for name in ("Русь", "Орда", "Русь 1200", "Орда 1200", "宋", "⚔", "⚜")}
    assert len(keys) == 7
    assert new_key("Aliénor's Host", ()) == "alienor-s-host"


def test_troops_with_no_limit_neither_swamp_an_army_nor_come_by_the_hundred(rules):
    domain = read_text("Unit,Cost,Stands\nSpears,1,2+\nKnights,2,0-8\nPeasants,0,any").domain
    muster = Muster(rules, domain, 2400, 3)
    terms = muster.terms("invade")
    filled = fill.fill(terms, fill.start(terms, {}))
    assert not legality.problems(terms, filled)
    assert (army.cost(domain, filled.stands), filled.stands["peasants"]) == (2400, 8)
    assert filled.stands["knights"] >= 6
    assert all(fill.house_orders(muster, Random(seed)).stands["peasants"] <= 8 for seed in range(10))
