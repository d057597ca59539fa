import io
import json
import sys
import zipfile
from datetime import date

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns.importers.army_lists.reading import read_file, read_text
from campaigns.rules.refusal import Refusal
from tests.servers import dob, environment

HEADER = ["Unit", "Kind", "QT", "Move", "Cost", "Stands"]
TABLE = [
    HEADER,
    ["Graf, Banner & Camp", "warlord", "-", "30", "0", "1"],
    ["Ritter", "knights", "E", "9", "2", "4-12"],
    ["Bürger", "levy", "P", "5", "0.5", "0-10"],
]
READ = [
    ("Graf, Banner & Camp", "warlord", "", 30, 0, 1, 1),
    ("Ritter", "knights", "E", 9, 200, 4, 12),
    ("Bürger", "levy", "P", 5, 50, 0, 10),
]


def text(rows, separator="\t", end="\n"):
    return end.join(separator.join(f'"{cell}"' if separator in cell else cell for cell in row) for row in rows)


def changed(column, value, row=2):
    rows = [list(cells) for cells in TABLE]
    rows[row][HEADER.index(column)] = value
    return rows


def workbook(rows, **cells):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for address, value in cells.items():
        book.active[address] = value
    return saved(book)


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def troops(proposal):
    return [(t.name, t.kind, t.quality, t.move, t.cost, t.min, t.max) for t in proposal.domain.troops]


def complaints(data):
    with pytest.raises(Refusal) as refused:
        read_file(data if isinstance(data, bytes) else text(data).encode())
    return [problem.message for problem in refused.value.problems]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(("separator", "end"), [("\t", "\n"), (",", "\r\n"), (";", "\r"), ("|", "\n"), ("   ", "\n")])
def test_any_separator_line_end_and_encoding_reads_the_same(separator, end, encoding):
    assert troops(read_file(text(TABLE, separator, end).encode(encoding))) == READ


def test_columns_may_come_in_any_order_and_case():
    rows = [[cell.upper() for cell in HEADER], *TABLE[1:]]
    assert troops(read_text(text([row[::-1] for row in rows]))) == READ


def test_min_and_max_columns_stand_in_for_stands():
    rows = [
        ["Name", "Max", "Min", "Cost (AP)", "Source"],
        ["Warlord", "1", "1", "0"],
        ["Spears", "9", "3", "1", "p. 4"],
    ]
    proposal = read_text(text(rows))
    assert troops(proposal)[1] == ("Spears", "infantry", "", 0, 100, 3, 9)
    assert "Columns not used: “Source”." in proposal.remarks


def test_a_title_names_it_and_notes_propose_its_limits():
    notes = [[], ["Notes:"], ["No more than four personalities", " counting him."], ["Terrain features ×½"]]
    proposal = read_text(text([["IMPERIAL GERMAN DOMAIN"], [], *TABLE[:2], [""] * 6, *TABLE[2:], *notes], ","))
    assert troops(proposal) == READ
    assert (proposal.domain.name, proposal.domain.personalities, proposal.domain.terrain) == ("Imperial German", 4, 50)
    assert "Row 9 was read as a note: “Notes:”" in proposal.remarks


def test_without_a_title_the_file_names_it():
    assert read_file(text(TABLE).encode(), "lists/low_countries.tsv").domain.name == "Low Countries"


@pytest.mark.parametrize("half", ["0.5", "0,5", "1/2", "½", ".5", "0.50", "½ AP", "'1/2"])
def test_a_half_may_be_written_in_any_way(half):
    assert troops(read_text(text(changed("Cost", half, row=3), ";"))) == READ


@pytest.mark.parametrize("stands", ["4–12", "4 — 12", "4−12", "4‑12", "4 to 12", "'4-12", '="4-12"'])
def test_a_range_may_have_any_dash(stands):
    assert troops(read_text(text(changed("Stands", stands)))) == READ


@pytest.mark.parametrize("column", ["Stands", "Cost"])
@pytest.mark.parametrize(
    "cell",
    [
        "18-Jun",
        "Jun-18",
        "2-janv.",
        "18. Mai",
        "2027-06-18",
        "6/18/2027",
        "01.02.2027",
        "05-06",
        "46556",
        "01/02",
        "01.02",
    ],
)
def test_a_date_is_named_with_its_cell(column, cell):
    (complaint,) = complaints(changed(column, cell))
    assert f"cell {'F' if column == 'Stands' else 'E'}3 ({column}): “{cell}” is a date" in complaint


def test_a_date_in_a_workbook_is_named_with_its_cell():
    found = complaints(workbook(TABLE, F3=date(2027, 4, 12), E4=date(2027, 1, 2)))
    assert [complaint.split(":")[0] for complaint in found] == ["Row 3, cell F3 (Stands)", "Row 4, cell E4 (Cost)"]
    assert all("is a date" in complaint for complaint in found)


def test_a_workbook_is_read_from_the_sheet_that_has_the_table():
    book = openpyxl.Workbook()
    book.active["A1"] = "Read me"
    sheet = book.create_sheet("Germans")
    for row in [[], *changed("Cost", 0.5, row=3)]:
        sheet.append([None, *row])
    proposal = read_file(saved(book))
    assert (proposal.domain.name, troops(proposal)) == ("Germans", READ)


def test_kinds_are_proposed_from_name_and_cost():
    expected = {
        ("Der Graf", "0"): "warlord",
        ("Second warlord", "1"): "leader",
        ("Heroes", "0"): "hero",
        ("Milites", "2"): "knights",
        ("Mounted Crossbowmen", "1"): "cavalry",
        ("Dismounted Knights", "2"): "infantry",
        ("Horse Archers", "1"): "mounted-skirmishers",
        ("Bowmen", "1"): "infantry",
        ("Light Bowmen", "½"): "foot-skirmishers",
        ("Townsfolk", "½"): "levy",
    }
    proposal = read_text(text([["Unit", "Cost", "Stands"], *([*row, "1"] for row in expected)]))
    assert [troop.kind for troop in proposal.domain.troops] == list(expected.values())
    assert proposal.guessed == {name for name, _ in expected}


def test_a_list_for_another_game_gets_a_warlord_and_kinds_from_its_types():
    rows = [
        ["Troops", "Type", "Points", "Elements"],
        ["Nobles", "Irr Kn(F)", "9", "8-24"],
        ["Boys", "Ps(I)", "2", "0-6"],
    ]
    proposal = read_text(text(rows), in_army_points=False)
    assert [(t.kind, t.cost) for t in proposal.domain.troops] == [
        ("warlord", 0),
        ("knights", 900),
        ("foot-skirmishers", 200),
    ]
    assert "no warlord" in proposal.remarks[0]


def test_names_stay_as_written_and_get_distinct_keys():
    names = ["Stance", "Дружина", "Ополчение", "=1+1", "<b>"]
    domain = read_text(text([["Unit", "Cost", "Stands"], *([name, "1", "0-2"] for name in names)])).domain
    assert [troop.name for troop in domain.troops[1:]] == names
    assert len(domain.by_key) == 6


def test_every_faulty_row_is_listed():
    rows = [
        *TABLE,
        ["Pikes", "infantry", "A", "5", "-1", "9-3"],
        ["Guns", "artillery", "A", "2", "3", "0-1"],
        ["ritter", "knights", "E", "9", "2", "1"],
        ["Bows", "infantry", "A", "5", "1", "9-3"],
        ["Bills", "infantry"],
        ["Slings P 8 ½ 0-4"],
        ["Kaiser", "warlord", "-", "30", "0", "1"],
    ]
    found = complaints(rows)
    assert [complaint.split(":")[0].split(",")[0] for complaint in found] == [
        f"Row {n}" for n in (5, 6, 7, 8, 9, 9, 10, 11)
    ]
    assert "Bows has a minimum of 9, above its maximum of 3" in found[3]


def test_a_row_of_nothing_but_dates_is_not_taken_for_a_note():
    assert len(complaints(b"Unit,Cost,Stands\nBows,1,0-4\nLevy,Jan-02,Jun-18\n")) == 2


def test_a_note_may_have_its_figure_in_a_cell_of_its_own():
    domain = read_text("Unit,Cost,Stands\nBows,1,0-4\nPersonalities,2\nTerrain,3\nTotal,1\n").domain
    assert (len(domain.troops), domain.personalities, domain.terrain) == (2, 2, 300)


def test_an_unquoted_decimal_comma_is_not_misread():
    (complaint,) = complaints(b"Unit,Cost,Min,Max\nLevy,0,5,6,12\n")
    assert "Row 2, cell B2 (Cost): “0,5” could be one cost or two cells" in complaint


def test_an_open_quote_does_not_swallow_troops_silently():
    (complaint,) = complaints(b'Unit,Cost,Min,Max\nBows,1,0,4\n"Levy,1,0,12\nSpears,1,0,4\n')
    assert "Row 3" in complaint


def archive(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, chunks in parts.items():
            with packed.open(name, "w") as part:
                part.writelines(chunks)
    return file.getvalue()


@pytest.mark.parametrize(
    "data",
    [b"%PDF-1.7", b"\xd0\xcf\x11\xe0\xa1", b"\x89PNG\r\n", b"<html>", b"\0\1\2", archive({"content.xml": [b"<a/>"]})],
    ids=["pdf", "xls", "png", "html", "binary", "ods"],
)
def test_another_format_is_told_how_to_save_or_paste(data):
    assert "Save it as XLSX or “CSV UTF-8”, or copy the table and paste it." in complaints(data)[0]


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"", "empty"),
        (b"Unit,Cost,Stands\n", "no troops"),
        (b"Unit,QT,Stands\nA,E,1", "no Cost column"),
        (b"hi", "No header"),
    ],
)
def test_a_table_that_is_not_there_is_explained(data, said):
    assert said in complaints(data)[0]


def listing(count):
    return [HEADER, TABLE[1], *([f"Troop {n}", "levy", "P", "5", "1", "0-2"] for n in range(count - 1))]


def test_200_troop_types_are_read_and_201_refused():
    assert len(read_file(workbook(listing(200))).domain.troops) == 200
    assert "the limit is 200" in complaints(listing(201))[0]


@given(st.lists(st.lists(st.text('ab1-/½,;"\t\n\0²٣ ', max_size=5), max_size=7), max_size=4))
def test_any_rows_are_read_or_refused(rows):
    try:
        assert read_text(text([*TABLE, *rows])).domain.warlord
    except Refusal as refused:
        found = refused.problems
        assert all(problem.message.startswith("Row ") for problem in found)


def with_part(name, chunks):
    with zipfile.ZipFile(io.BytesIO(workbook(TABLE))) as book:
        return archive({part: [book.read(part)] for part in book.namelist()} | {name: chunks})


def wide_rows():
    rows = (b'<row r="%d"><c r="XFD%d" s="0"/></row>' % (n, n) for n in range(1, 50_000))
    start = b'<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><sheetData>'
    return with_part("xl/worksheets/sheet1.xml", [start, *rows, b"</sheetData></worksheet>"])


OVERSIZED = {
    "large file": lambda: text(TABLE).encode() + b" " * 1_000_000,
    "many lines": lambda: b"a\n" * 490_000,
    "many columns": lambda: b"a," * 490_000,
    "far-off cell": lambda: workbook(TABLE, XFD1048576="x"),
    "far-off row": lambda: workbook(TABLE, A5000="x"),
    "far-off column": lambda: workbook(TABLE, XFD2="x"),
    "wide empty rows": wide_rows,
    "600 MB unpacked": lambda: with_part("xl/sharedStrings.xml", [b" " * 1_000_000] * 600),
    "a million styles": lambda: with_part("xl/styles.xml", [b"<xf/>" * 900_000]),
}


def capped():
    import resource  # noqa: PLC0415

    resource.setrlimit(resource.RLIMIT_DATA, (300_000_000, 300_000_000))
    resource.setrlimit(resource.RLIMIT_CPU, (5, 5))


@pytest.mark.skipif(sys.platform != "linux", reason="The caps are Linux's.")
@pytest.mark.parametrize("case", OVERSIZED)
def test_input_past_a_limit_is_refused_within_300_mb_and_5_seconds(case, tmp_path):
    (tmp_path / "list").write_bytes(OVERSIZED[case]())
    env = environment(tmp_path, OPENBLAS_NUM_THREADS="1")
    done = dob(env, "domain", tmp_path / "list", preexec_fn=capped, text=True)
    assert (done.returncode, done.stdout) == (1, "")
    assert "limit of" in done.stderr


def test_the_command_prints_json_in_the_rules_own_points(tmp_path):
    (tmp_path / "germans.csv").write_bytes(text(TABLE, ";").encode("cp1252"))
    printed = json.loads(dob(environment(tmp_path), "domain", tmp_path / "germans.csv", check=True).stdout)
    assert (list(printed), printed["name"]) == (["name", "troops"], "Germans")
    levy = {"name": "Bürger", "kind": "levy", "quality": "P", "move": 5, "cost": 0.5, "min": 0, "max": 10}
    assert printed["troops"][2] == levy


def test_the_command_says_when_there_is_no_such_file(tmp_path):
    done = dob(environment(tmp_path), "domain", tmp_path / "absent.csv", text=True)
    assert done.returncode == 1
    assert "Cannot read" in done.stderr
