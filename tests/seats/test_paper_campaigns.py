"""Bringing in a paper campaign, through its pages."""

import io
from datetime import date

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.actions.battles import setup
from campaigns.actions.seats import deletion
from campaigns.actions.seats.status import set_status
from campaigns.management.demo.play import reloaded
from campaigns.queries.ledger.audit import audit
from campaigns.queries.rounds.pairings import number_to_pair
from campaigns.queries.standings import Standings
from campaigns.queries.transfer.spreadsheets import standings_rows
from campaigns.rules.ledger import OpeningPosition
from campaigns.rules.rulebooks.tournament import as_event
from campaigns.rules.warlords.advancement import Estate
from campaigns.text.csv_files import DIALECTS, written
from tests.cast import Club, buy, grant, signed_in, told
from tests.exports import exported
from tests.ledger.test_openings import position_of
from tests.transfer.seasons import imported

SHEET = """The Thursday campaign

Player,Warlord,Army,Motivation,Rank,Esteem,Skills,Honour earned,Honour to spend,W-D-L
olive,Odo the Bold,French,raider,Duke,1,Combat +1,52,7,3-1-0

Eve,Edmund,Feudal English,Heroic,3,,,18,18,1/1/2
"""


def preview(club, sheet):
    data = {"text": sheet} if isinstance(sheet, str) else {"file": SimpleUploadedFile("sheet", sheet)}
    return signed_in(club.olive).post(f"{club.url}players/paper/", data)


def save(club, shown, **mended):
    data = shown.context["form"].data | {name.replace("_", "-", name[0] == "r"): text for name, text in mended.items()}
    return signed_in(club.olive).post(f"{club.url}players/paper/", data)


def faults(response):
    return {fault.place: fault.message for fault in response.context["form"].faults}


def test_a_sheet_seats_new_players_and_finds_the_organizer(club):
    shown = preview(club, SHEET)
    assert "Their warlord, Odo, becomes Odo the Bold." in shown.text
    assert not club.campaign.ledger.exists()
    assert save(club, shown).status_code == 302
    for campaign in (club.campaign, imported(exported(club.campaign)).campaign):
        assert position_of(campaign, "Olive") == OpeningPosition(Estate(4, 1, 1), 52, 7, wins=3, draws=1)
        assert position_of(campaign, "Eve") == OpeningPosition(Estate(3), 18, 18, wins=1, draws=1, losses=2)
        assert number_to_pair(campaign) == 5
        assert not audit(campaign)
    assert club.warlord(club.olive).motivation == "raider"
    assert club.campaign.chronicle.filter(interested=True).count() == 1
    assert "Olive brought in 2 warlords from a paper campaign, after 4 rounds." in told(club)


def test_play_goes_on_from_the_round_that_he_picks(club):
    save(club, preview(club, SHEET), first_round="3")
    olive = signed_in(club.olive)
    for path in ("", "standings/", "desk/", "battles/", "chronicle/", "w/1/", "rounds/new/"):
        assert olive.get(f"{club.url}{path}").status_code == 200, path
    assert club.fight(club.ann, club.bob).battle.round.number == 3
    standings = Standings(club.campaign)
    assert list(standings.round_numbers) == [2, 3]
    totals = [line.totals for line in standings.honor_by_round(standings.table[:3])]
    assert totals == [[52] * 4, [18] * 4, [0, 0, 0, 6]]
    assert not audit(imported(exported(club.campaign)).campaign)


def test_each_bad_cell_is_named_and_nothing_is_saved_until_all_are_mended(club):
    grant(club, club.ann, 1)
    rows = ["Player,Warlord,Rank,Honor", "Eve,Edmund,Barron,ten", "Ann,Amaury,3,4", "eve,Conan,3,4", ",,3,4"]
    shown = preview(club, "\n".join(rows))
    assert list(faults(shown)) == [
        *("Row 2, cell C2 (Rank)", "Row 2, cell D2 (Honor earned)", "Row 3, cell A3 (Player)"),
        *("Row 4, cell B4 (Warlord)", "Row 4, cell A4 (Player)", "Row 5, cell A5 (Player)", "Row 5, cell B5 (Warlord)"),
    ]
    assert len(faults(save(club, shown, r0_rank="3"))) == 6
    assert club.campaign.seats.count() == 4
    save(club, shown, r0_rank="3", r0_earned="10", r1_leave_out="on", r2_leave_out="on", r3_leave_out="on")
    assert position_of(club.campaign, "Eve") == OpeningPosition(Estate(3), earned=10, purse=10)


def test_a_workbook_s_date_is_named_and_can_be_mended(club):
    book = openpyxl.Workbook()
    for row in (["Player", "Record"], ["Eve", date(2002, 3, 1)], ["Fay", "3-0-0"]):
        book.active.append(row)
    book.save(file := io.BytesIO())
    shown = preview(club, file.getvalue())
    assert "is a date" in faults(shown)["Row 2, cell B2 (Won–drawn–lost)"]
    [cell] = [name for name, text in shown.context["form"].data.items() if "2002" in str(text)]
    assert save(club, shown, **{cell: "3-1-2"}).status_code == 302
    assert (position_of(club.campaign, "Eve").losses, position_of(club.campaign, "Fay").wins) == (2, 3)


def pronouns_by_player(club):
    return dict(club.campaign.seats.values_list("name", "warlords__pronoun"))


def test_a_sheet_gives_a_pronoun_by_its_column_or_by_the_rank(club):
    shown = preview(club, "Player\tPronoun\tRank\nEve\tShe/her\tBaron\nFay\t\tDuchess\nGil\tthem\t\nHal\t\tDuke")
    assert "Baroness · " in shown.text
    save(club, shown)
    saved = pronouns_by_player(club)
    assert [saved[name] for name in ("Eve", "Fay", "Gil", "Hal")] == ["she", "she", "they", "he"]
    assert position_of(club.campaign, "Fay").estate.rank == position_of(club.campaign, "Hal").estate.rank == 4


def test_a_sheet_with_no_pronouns_leaves_a_warlord_her_own(club):
    club.ann.seat.warlords.update(pronoun="she")
    shown = preview(club, "Player\tRank\nAnn\tBaron\nEve\tDuchess\nHal\tDuke")
    assert all(f"{rank} · " in shown.text for rank in ("Baroness", "Duchess", "Duke"))
    save(club, shown)
    saved = pronouns_by_player(club)
    assert [saved[name] for name in ("Ann", "Eve", "Hal")] == ["she", "she", "he"]


def test_a_missing_purse_is_what_his_estate_leaves(club):
    shown = preview(club, "Name\tRank\tEsteem\tHonor\nEve\tDuke\t1\t40")
    assert "less the price of rank" in shown.text
    save(club, shown)
    assert position_of(club.campaign, "Eve") == OpeningPosition(Estate(4, 1), 40, 5)
    assert club.campaign.round_number == 0


def test_a_double_press_imports_once(club):
    shown = preview(club, SHEET)
    assert [save(club, shown).status_code for _ in range(2)] == [302, 302]
    assert (club.campaign.ledger.count(), club.campaign.round_number) == (2, 5)


def test_he_is_told_if_the_players_changed_under_the_preview(club):
    shown = preview(club, SHEET)
    club.seat("Eve")
    again = save(club, shown)
    assert "changed since this preview" in again.text
    assert "Sir Eve, becomes Edmund" in again.text
    assert save(club, again).status_code == 302


def test_a_campaign_under_way_keeps_its_round(club):
    club.fight(club.ann, club.bob)
    save(club, preview(club, SHEET))
    assert (club.campaign.round_number, position_of(club.campaign, "Eve").earned) == (1, 18)


def test_the_first_round_must_be_a_planned_one(db):
    club = Club(planned_rounds=3)
    assert "plans only 3 rounds" in save(club, preview(club, SHEET), first_round="4").text


def test_a_seat_brought_in_by_mistake_can_be_deleted(club):
    save(club, preview(club, SHEET))
    deletion.delete_seat(by=club.olive, seat=club.campaign.seats.get(name="Eve"))
    assert not audit(imported(exported(club.campaign)).campaign)


@pytest.mark.parametrize("dialect", DIALECTS.values())
def test_our_own_standings_read_back(club, dialect):
    others = [club.seat(name) for name in ("Guy d'Athée & Sons", "Bolesław", "=1+1", "<b>", "a,-b", "Total")]
    club.fight(club.ann, club.bob)
    buy(club, club.ann, "esteem")
    battle = club.arrange(club.cat, others[0])
    setup.award_forfeit(by=club.olive, battle=battle, winner=0, reason="Ill.", version=reloaded(battle).battle.stamp)
    set_status(by=club.olive, seat=others[1].seat, status="retired")
    other = Club("Elsewhere")
    assert save(other, preview(other, b"".join(written(standings_rows(club.campaign), dialect)))).status_code == 302
    assert sorted(map(str, standings_rows(other.campaign))) == sorted(map(str, standings_rows(club.campaign)))


def test_the_largest_sheet_fits_in_one_form(club):
    header = "Player,Esteem,Combat,Initiative,PC,Wins,Draws,Losses,Played,Holds,Status\n"
    shown = preview(club, header + "\n".join(f"Player {number}" for number in range(100)))
    assert save(club, shown).status_code == 302
    assert club.campaign.warlords.count() == 104


def test_a_tournament_takes_only_scores_and_records(db, rules):
    club = Club(rules=as_event(rules, size=50_000, keep_domains=True))
    save(club, preview(club, SHEET))
    position = position_of(club.campaign, "Olive")
    assert (position.estate, position.earned, position.wins) == (Estate(rules.start_rank), 52, 3)
    assert signed_in(club.olive).get(f"{club.url}p/1/opening/").status_code == 200
    assert not audit(imported(exported(club.campaign)).campaign)


@pytest.mark.parametrize("junk", ["", "\0", "9" * 200, "²-²-²"])
def test_junk_in_every_field_changes_nothing(club, junk):
    data = preview(club, SHEET).context["form"].data
    sent = dict.fromkeys(data, junk) | {"columns": data["columns"], "r0-number": "x"}
    assert signed_in(club.olive).post(f"{club.url}players/paper/", sent).status_code == 200
    assert not club.campaign.ledger.exists()
