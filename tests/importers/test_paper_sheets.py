import pytest

from campaigns.importers.paper_campaign import cells
from campaigns.importers.paper_campaign.reading import read_sheet
from campaigns.importers.tables.grids import text_grids
from campaigns.importers.tables.uploads import file_grids
from tests.cast import refused


def read(text):
    return read_sheet(text_grids(text))


@pytest.mark.parametrize("text", ["3-1-2", "3/1/2", "3 – 1 – 2", "3:1:2", "3 1 2", "3W 1D 2L", "W3 L2 D1"])
def test_a_record_as_people_write_it(text):
    assert cells.record(text) == {"wins": 3, "draws": 1, "losses": 2}


@pytest.mark.parametrize("text", ["2002-03-01", "3/1/2002", "03/01/02", "3/1/02", "1-Mar", "37316"])
def test_a_record_that_became_a_date_says_so(text):
    with pytest.raises(ValueError, match="is a date"):
        cells.record(text)


@pytest.mark.parametrize("text", ["3-1", "3-1-2-1", "good", "3W 1X"])
def test_a_record_is_not_guessed(text):
    with pytest.raises(ValueError, match="Write all three"):
        cells.record(text)


@pytest.mark.parametrize("text", ["Combat +2, Personal combat", "+2 combat; PC 1", "2/0/1", "combat x2 and pc"])
def test_skills_in_one_cell(text):
    assert cells.skills(text, 5) == {"combat": 2, "initiative": 0, "personal_combat": 1}


@pytest.mark.parametrize("text", ["1.000", "1,234", "7.5", "ten", "-1", "#REF!"])
def test_a_doubtful_number_is_refused(text):
    with pytest.raises(ValueError, match="not a whole number"):
        cells.whole_number(text, 0, 9999)


@pytest.mark.parametrize(("heading", "cell"), [("W/L/D", "3/2/1"), ("Record (W-L-T)", "3-2-1"), ("WDL", "3-1-2")])
def test_the_heading_gives_the_order_of_a_record(heading, cell):
    assert read(f"Player,{heading}\nAnn,{cell}").rows[0].cells["record"] == "3-1-2"


def test_a_title_empty_rows_and_totals_are_passed_over():
    sheet = read("Thursday league\n\nHONOUR (earned);Name;Player;Paid\n12;Amaury;Ann;yes\n;;;\n;Total;;\n")
    assert sheet.rows == [(4, {"earned": "12", "warlord": "Amaury", "player": "Ann"})]
    assert "“Paid”" in sheet.remarks[0]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Ann,12\nBob,3", "no-headings"),
        ("Player,Honor", "no-rows"),
        ("Player,Purse,To spend\nAnn,1,2", "twin-columns"),
        ("Player\n" + "Ann\n" * 101, "too-many-rows"),
    ],
)
def test_a_sheet_that_cannot_be_read(text, code):
    with refused(code):
        read(text)


def test_names_in_several_scripts_are_read_as_they_were_saved():
    rows = [
        "Player,Warlord,Domain,Motivation,Rank,Esteem,Skills,Honor earned,Honor to spend,W-D-L",
        'Zoë,栋噶键苯,Feudal French,Heroic,Duke,1,"Combat +1, Initiative 2",1052,7,3-1-2',
        "Bob,Bleddyn,Welsh,Raider,3,0,,18,-3,1/1/2",
        "Cat,Conan,Scots,Mercenary,Baron,2,Personal combat,25,15,0-0-4",
    ]
    assert read_sheet(file_grids("\n".join(rows).encode())).rows[0].cells["player"] == "Zoë"


@pytest.mark.parametrize(
    ("heading", "figures", "is_read"),
    [("Rank", "1 2 3", False), ("Rank", "1 1 3", False), ("Rank", "4 3 3", True), ("Social rank", "1 2 3", True)],
)
def test_league_places_are_not_taken_for_social_ranks(heading, figures, is_read):
    rows = [f"{figure},Player {number}" for number, figure in enumerate(figures.split())]
    sheet = read("\n".join([f"{heading},Player", *rows]))
    assert ("rank" in sheet.columns) == is_read
    assert any("places in a league" in remark for remark in sheet.remarks) != is_read
