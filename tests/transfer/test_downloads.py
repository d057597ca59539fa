import csv
import io
import re
from collections import Counter

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import escape

from campaigns.queries.standings import standings
from campaigns.text.csv_files import DIALECTS, as_text, written
from tests.cast import outcome, sentences, signed_in

FILES = ["standings.csv", "battles.csv", "ledger.csv", "chronicle.html"]


def csv_text(rows, dialect):
    return b"".join(written(rows, DIALECTS[dialect])).decode("utf-8-sig")


def sheet(client, club, name):
    response = client.get(f"{club.url}downloads/{name}.csv")
    assert response["Content-Disposition"] == f'attachment; filename="the-marches-{name}.csv"'
    assert response.content.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))


def test_the_sheets_agree_with_the_standings(client, season):
    table = standings(season.campaign)
    shown = [
        (row["Warlord"], int(row["Place"]), int(row["Honor earned"])) for row in sheet(client, season, "standings")
    ]
    assert shown == [(row.warlord.name, row.place, row.record.earned) for row in table]
    earned, purse, wins = Counter(), Counter(), Counter()
    for row in sheet(client, season, "ledger"):
        earned[row["Player"]] += int(row["Honor earned"])
        purse[row["Player"]] += int(row["Honor to spend"])
    wins.update(row["Player"] for row in sheet(client, season, "battles") if row["Outcome"] == "Win")
    for row in table:
        name, record = row.seat.name, row.record
        assert (earned[name], purse[name], wins[name]) == (record.earned, record.purse, record.wins)
    assert earned["'=1+1"] == 4


def test_a_battle_is_a_row_for_each_side_with_no_honor_until_it_is_confirmed(client, season):
    rows = {(row["Battle"], row["Player"]): row for row in sheet(client, season, "battles")}
    wanted = {"Outcome": "Loss", "Fate": "Captured", "Held": "yes", "Stance": "Raid", "Turns completed": "4"}
    assert wanted.items() <= rows["1", "Bob"].items()
    assert rows["1", "Ann"]["Army"].endswith("4 Knights / 4 Spearmen")
    assert (rows["7", "Cat"]["Outcome"], rows["7", "Cat"]["Honor"], rows["7", "Cat"]["Turns played"]) == ("", "", "")


@pytest.mark.parametrize(
    "name", ["=1+1", "+44", "-Odo", "@home", "\t=A1", "＝1", "007", "1e5", "3/4", "March 3", "TRUE", "#N/A", "5 pm"]
)
def test_a_name_that_a_spreadsheet_would_interpret_is_marked_as_text(name):
    assert as_text(name) == f"'{name.strip()}"


@pytest.mark.parametrize("name", ["Guy d'Athée & Sons", "Bolesław", "<b>", "Henry 2", "May", 'The "Red", of Fife'])
def test_any_other_name_is_left_as_it_is(name):
    assert next(csv.reader([csv_text([[name, -5]], "comma")])) == [name, "-5"]


def test_no_formula_appears_when_a_sheet_is_cut_at_the_other_separator():
    assert as_text("Odo;=1+1") == "Odo;'=1+1"


def test_semicolons_come_with_decimal_commas(client, season):
    assert csv_text([["a", 20.5]], "semicolon") == "a;20,5\r\n"
    assert "Place;Warlord;" in client.get(f"{season.url}downloads/standings.csv?separator=semicolon").text
    assert client.get(f"{season.url}downloads/standings.csv?separator=x").status_code == 404


def test_readers_get_the_sheets_and_the_chronicle_and_only_organizers_the_export(client, club):
    def statuses(who):
        return [who.get(f"{club.url}downloads/{name}").status_code for name in ["", *FILES, "campaign.json"]]

    assert statuses(client) == [404] * 6
    assert statuses(signed_in(club.ann)) == [200] * 5 + [403]
    assert statuses(signed_in(club.olive)) == [200] * 6


def test_the_organizer_is_told_what_an_export_leaves_behind(season):
    page = signed_in(season.olive).get(f"{season.url}downloads/").text
    assert "give their orders again" in page
    assert "Just now there are 2." in page
    assert "no longer knows what is in its hidden ambushes" in page


def test_the_chronicle_is_whole_and_needs_no_server(client, season):
    page = client.get(f"{season.url}downloads/chronicle.html").text
    targets = re.findall(r'(?:href|src)="([^"]*)"', page)
    assert {target.removeprefix("#") for target in targets} <= {*re.findall(r' id="([^"]*)"', page)}
    assert "<script" not in page
    assert "<b>Sons" not in page
    for told in ("<em>Montfort</em>", "<strong>hard</strong>", "<em>dice</em>", "Odo II", "Hedges", "wood by the ford"):
        assert told in page
    assert all(escape(text) in page for text in sentences(season.campaign.chronicle))
    assert "Behind the mill" not in page


@pytest.mark.parametrize("name", FILES)
def test_a_download_takes_as_many_queries_at_any_size(club, name):
    client, counts = signed_in(club.ann), []
    for _ in range(2):
        club.fight(club.ann, club.seat(f"Rival {len(counts)}"), outcome(fates=("field", "killed")))
        with CaptureQueriesContext(connection) as queries:
            client.get(f"{club.url}downloads/{name}")
        counts.append(len(queries))
    assert counts[1] <= counts[0]
