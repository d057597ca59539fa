"""Tables that are easy to misread: each is read rightly, or refused with its cell and the cause."""

import pytest

from campaigns.importers.army_lists.reading import read_file, read_text
from campaigns.rules.orders.domain import Domain
from campaigns.rules.rulebooks.revising import as_replacement
from campaigns.rules.rulebooks.shipped import shipped_rules
from tests.importers.test_domain_tables import complaints, text, troops, workbook

BOWS = "Unit,Cost,Stands\nBows,1,0-4\n"
SAVED = pytest.mark.parametrize("save", [workbook, lambda rows: text(rows, ",").encode()], ids=["xlsx", "csv"])


def figures(proposal):
    return [(t.name, t.cost, t.min, t.max) for t in proposal.domain.troops[1:]]


@SAVED
def test_stands_over_two_columns_does_not_lose_the_maximum(save):
    (complaint,) = complaints(save([["Unit", "Cost", "Stands", ""], ["Knights", "2", "6", "18"]]))
    assert "cell D2: “18” is in a column with no heading" in complaint
    assert "Min and Max" in complaint


@SAVED
def test_min_and_max_may_be_in_a_second_header_row(save):
    rows = [["Unit", "Cost", "Stands", ""], ["", "", "Min", "Max"], ["Knights", "2", "6", "18"]]
    assert figures(read_file(save(rows))) == [("Knights", 200, 6, 18)]


def test_a_second_list_beside_the_first_is_not_dropped():
    rows = [["Unit", "Cost", "Stands"], ["Bows", "1", "0-4", "", "Pikes", "1", "2-8"]]
    assert "cell F2" in complaints(workbook(rows))[0]


def test_row_numbers_with_no_heading_are_passed_over_with_a_remark():
    assert "Columns not used: column 1 (no heading)." in read_text(",Unit,Cost,Stands\n1,Bows,1,0-4").remarks


@pytest.mark.parametrize("table", [b"Unit,Cost,Min,Max,Notes\nLevy,0,5,6,12", b"Unit,Stands,Cost,\nLevy,0-6,0,5"])
def test_a_decimal_comma_cannot_hide_in_a_spare_column(table):
    assert "(Cost): “0,5” could be one cost or two cells" in complaints(table)[0]


@pytest.mark.parametrize("row", ["Spears,1,5,6", "Spears,1,5,6,steady", "Spears,1.0,5,6,12"])
def test_a_minimum_of_five_is_not_a_decimal_comma(row):
    assert figures(read_text(f"Unit,Cost,Min,Max,Notes\n{row}")) == [("Spears", 100, 5, 6)]


@pytest.mark.parametrize("save", [workbook, lambda rows: text(rows).encode()], ids=["xlsx", "tabs"])
def test_ditto_marks_do_not_swallow_a_troop(save):
    rows = [["Unit", "QT", "Cost", "Stands"], *([n, qt, "1", "0-4"] for n, qt in zip("XYZ", 'A""', strict=True))]
    complaint = complaints(save(rows))[0]
    assert "cell B3" in complaint
    assert "ditto mark" in complaint


def test_a_quoted_cell_may_have_several_lines():
    table = 'Unit,Cost,Stands,Notes\nBows,1,0-4,"Slow, steady,\nand cheap"'
    assert figures(read_text(table)) == [("Bows", 100, 0, 4)]


@pytest.mark.parametrize(
    "table",
    [
        "Unit,Cost,Range,Qty\nBows,1,12,0-6",
        "Number,Unit,Cost,Quantity\n1,Bows,1,0-6",
        "Unit,Cost,Range,Stands\nBows,1,12,0-6",
    ],
)
def test_range_and_number_are_not_stands(table):
    assert figures(read_text(table)) == [("Bows", 100, 0, 6)]


@pytest.mark.parametrize(
    "line", ["Total points,3,11", "Army total,3,11", "Notes: holds are 4, 6, 8 turns", "Holds are 4, 6, 8 turns"]
)
def test_a_total_or_a_sentence_with_figures_is_a_note(line):
    proposal = read_text(BOWS + line)
    assert figures(proposal) == [("Bows", 100, 0, 4)]
    assert "Row 3 was read as a note" in proposal.remarks[-1]


@pytest.mark.parametrize("note", ["Terrain features x 1 1/2", "Terrain ×1 ½", "Terrain x1,5", "Terrain: 1.5."])
def test_a_terrain_figure_is_read_whole(note):
    assert read_text(BOWS + note).domain.terrain == 150


@pytest.mark.parametrize("note", ["Terrain: 2-4 features", "Terrain: 12 to 14", "Terrain: 3 features"])
def test_a_count_of_features_is_not_a_multiplier(note):
    proposal = read_text(BOWS + note)
    assert proposal.domain.terrain == 100
    assert "The note on terrain gives no multiplier, so ×1 is proposed." in proposal.remarks


def replaced(table):
    old = shipped_rules().domain("welsh")
    proposal = read_text(table).over(old)
    return Domain.model_validate(as_replacement(proposal.domain, old)), proposal.guessed


def test_a_replacement_keeps_what_the_table_leaves_out():
    domain, guessed = replaced("Unit,Cost,Stands\nTeulu,2,1-4\nPikes,1,0-4")
    teulu = domain.by_key["teulu"]
    assert (teulu.kind, teulu.quality, teulu.move, teulu.cost) == ("cavalry", "E", 10, 200)
    assert (domain.terrain, domain.warlord.key, guessed) == (200, "warlord", {"Pikes"})


def test_a_replacement_takes_what_the_table_states():
    domain, _ = replaced("Unit,Kind,QT,Move,Cost,Stands\nTeulu,knights,-,8,2,1-4\nAt most 2 personalities\nTerrain x3")
    teulu = domain.by_key["teulu"]
    assert (teulu.kind, teulu.quality, teulu.move, domain.personalities, domain.terrain) == ("knights", "", 8, 2, 300)


@pytest.mark.parametrize(("row", "encoding"), [("A,2,6–18", "mac_roman"), ("A,½,0-4", "cp850"), ("ü,1,1", "cp437")])
def test_another_code_page_is_told_how_to_save(row, encoding):
    assert "“CSV UTF-8”" in complaints((BOWS + row).encode(encoding))[0]


def test_troops_named_after_a_personality_are_not_personalities():
    expected = {
        "Warlord's Bodyguard,1,1": "infantry",
        "Standard,0,1": "leader",
        "General Levy,½,0-8": "levy",
        "Warlord’s Household Knights,2,2-4": "knights",
        "Mounted Hero,0,0-2": "hero",
        "Warlord,0,1": "warlord",
    }
    assert [troop[1] for troop in troops(read_text("\n".join(["Unit,Cost,Stands", *expected])))] == [*expected.values()]


def test_a_code_fence_is_not_a_title():
    assert read_file(f"```csv\n{BOWS}```".encode(), "scots.csv").domain.name == "Scots"
