"""A workbook is read as it looks. LibreOffice Calc saved the ones in `workbooks/`."""

import io
import zipfile
from pathlib import Path

import openpyxl
import pytest

from campaigns.importers.army_lists.reading import read_file
from campaigns.importers.player_names import read_names
from campaigns.importers.tables.uploads import file_grids
from tests.importers.test_domain_tables import TABLE, archive, complaints, saved, troops, workbook


def calc(name):
    return (Path(__file__).parent / "workbooks" / f"{name}.xlsx").read_bytes()


def rewritten(data, old, new):
    with zipfile.ZipFile(io.BytesIO(data)) as book:
        parts = {part: book.read(part) for part in book.namelist()}
    assert any(old in content for content in parts.values())
    return archive({part: [content.replace(old, new)] for part, content in parts.items()})


def test_a_merged_cell_belongs_to_each_of_its_rows():
    proposal = read_file(calc("merged"))
    assert troops(proposal)[1:] == [
        ("Axemen", "knights", "E", 6, 200, 0, 4),
        ("Spearmen", "infantry", "A", 6, 100, 4, 12),
        ("Archers", "infantry", "A", 6, 100, 0, 6),
    ]
    assert proposal.domain.special_rules == "Frisians cross marsh at full speed."


def test_a_formula_gives_its_saved_result():
    assert troops(read_file(calc("formulas"))) == [
        ("Warlord", "warlord", "", 30, 0, 1, 1),
        ("Spearmen", "levy", "A", 6, 50, 4, 12),
    ]


@pytest.mark.parametrize("cell", ["A3", "C3", "D3", "E3"])
def test_a_formula_with_no_saved_result_is_named(cell):
    (complaint,) = complaints(workbook(TABLE, **{cell: "=4+5"}))
    assert f"cell {cell}" in complaint
    assert "a formula whose result was not saved" in complaint


def test_a_zero_that_stands_in_for_a_result_is_not_believed():
    data = workbook(TABLE, D3="=4+5")
    with zipfile.ZipFile(io.BytesIO(data)) as book:
        empty = book.read("xl/worksheets/sheet1.xml").split(b"</f>")[1].split(b"</c>")[0]
    assert "D3 (Move): it is a formula" in complaints(rewritten(data, empty, b"<v>0</v>"))[0]


def test_error_values_are_named():
    name, move = complaints(calc("errors"))
    assert "A3 (Unit): “#N/A” is a spreadsheet's error" in name
    assert "C4 (Move): “#DIV/0!” is a spreadsheet's error" in move


def test_hidden_rows_and_columns_are_left_out_with_a_remark():
    proposal = read_file(calc("hidden"))
    assert [(troop.name, troop.cost) for troop in proposal.domain.troops] == [("Warlord", 0), ("Spearmen", 100)]
    assert "Hidden in the sheet, and so not read: row 3 and column F." in proposal.remarks


def test_a_needed_column_that_is_hidden_is_explained():
    book = openpyxl.load_workbook(io.BytesIO(workbook(TABLE)))
    book.active.column_dimensions["E"].hidden = True
    assert "not read: column E" in complaints(saved(book))[0]


def test_a_second_list_on_the_sheet_is_not_merged_into_the_first():
    assert "Row 5: a second list begins here, at “Danes”" in complaints(calc("stacked"))[0]


def test_a_merge_over_the_whole_sheet_costs_only_the_cells_that_exist():
    assert "No header" in complaints(rewritten(calc("merged"), b'ref="A1:F1"', b'ref="A1:XFD1048576"'))[0]


def test_neither_an_error_nor_an_unsaved_formula_is_a_players_name():
    reading = read_names(file_grids(workbook([["Name"], ["Ann Ash"], ["#N/A"], ["=B1"]])))
    assert (reading.names, len(reading.passed_over)) == (["Ann Ash"], 3)


def test_a_flood_of_merged_ranges_is_refused_unread():
    flood = b'ref="A1:F1"' + b'/><mergeCell ref="H9:H10"' * 10_000
    assert "over 10,000 merged ranges" in complaints(rewritten(calc("merged"), b'ref="A1:F1"', flood))[0]
