import re
from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from campaigns.actions.ledger import corrections
from campaigns.actions.seats import links, players
from campaigns.management.demo.play import reloaded
from campaigns.models import Link
from campaigns.queries.printing.battle_sheet import battle_sheet
from campaigns.rules.points import ONE
from campaigns.rules.rulebooks.ruleset import Event, Odds
from campaigns.rules.table_mode.projection import offline_tables, outlook
from tests.cast import FRENCH_AMBUSH, Club, outcome, signed_in
from tests.results.allied import first_side_won, revealed, stood


def words(response):
    return " ".join(strip_tags(response.text.replace("<", " <")).replace("&nbsp;", " ").split())


def test_the_battle_sheet_has_both_armies_their_holds_and_their_deeds(club, battle):
    club.reveal(battle, replace(FRENCH_AMBUSH, dismounted={"knights": 2}))
    sheet = signed_in(club.cat).get(f"{club.url}b/1/sheet/")
    for expected in (
        "Knights (2 dismounted) 4 elite 9",
        "Teulu 2 elite 10",
        "terrain features ×2",
        "Personal combat +0",
        "Raid, hold 4",
        "Defeated a body of knights 4 4",
    ):
        assert expected in words(sheet)
    assert signed_in(club.ann).get(sheet.context["report_url"]).status_code == 200
    first_deed = sheet.context["sheet"].pages[0].deeds[0]
    assert [cell.box_count for cell in first_deed.cells] == [1, 2]


def test_an_unsprung_ambush_is_only_on_the_copy_that_its_owner_asks_for(club, battle):
    club.reveal(battle, FRENCH_AMBUSH)
    url = f"{club.url}b/1/sheet/"
    assert "Ambush 1: 2 Spearmen" in words(signed_in(club.ann).get(f"{url}?side=0"))
    for viewer, query in ((club.ann, ""), (club.olive, ""), (club.bob, "?side=1")):
        sheet = words(signed_in(viewer).get(url + query))
        assert "1 hidden ambush" in sheet
        assert "2 Spearmen" not in sheet
    for viewer in (club.bob, club.olive):
        assert signed_in(viewer).get(f"{url}?side=0").status_code == 403


def test_a_sprung_ambush_is_on_every_copy(club, battle):
    club.reveal(battle, FRENCH_AMBUSH)
    club.report(battle, springs=[(0, 1)])
    assert "Ambush 1, sprung: 2 Spearmen" in words(signed_in(club.bob).get(f"{club.url}b/1/sheet/"))


def test_before_the_reveal_a_levy_and_a_seal_change_no_sheet(club, battle):
    def sheets():
        pages = (signed_in(club.bob).get(club.url + path) for path in ("b/1/sheet/", "w/2/record/", "r/1/pairings/"))
        return [words(page).partition("Printed")[0] for page in pages]

    before = sheets()
    club.seal(battle, 0, FRENCH_AMBUSH)
    assert sheets() == before
    assert "until all orders have been sealed" in before[0]


def test_the_sheets_agree_after_a_halving_and_a_correction(club):
    fight = club.fight(club.ann, club.bob, outcome(completed=(5, 3), deeds=({}, {"knights": 1, "units": 1})))
    olive = signed_in(club.olive)
    assert "All honor earned 3" in words(olive.get(f"{club.url}w/3/record/"))
    held = outcome(deeds=({}, {"knights": 1, "units": 1}))
    corrections.amend_result(by=club.olive, battle=fight.battle, report=held, reason="4", version=fight.battle.stamp)
    record = words(olive.get(f"{club.url}w/3/record/"))
    assert all(part in record for part in ("All honor earned 7", "Amaury Raid Loss, withdrew Yes 7", "Battle +7 +7"))
    assert "1 Bleddyn Bob Baron 1 0 0 1 7" in words(olive.get(f"{club.url}standings/print/"))
    assert "honor 6 – 7" in words(olive.get(f"{club.url}r/1/pairings/"))


def test_a_tournament_s_sheets_have_no_rank_and_no_skills(db, rules):
    club = Club(rules=rules.model_copy(update={"event": Event(size=5000, points_per_ap=100)}))
    club.fight(club.ann, club.bob)
    for path in ("b/1/sheet/", "w/2/record/", "standings/print/"):
        sheet = words(signed_in(club.ann).get(club.url + path))
        assert "Amaury" in sheet
        assert not re.search("Baron|Rank|Initiative|Household|spend", sheet)


def test_each_invitation_card_claims_its_own_seat_and_a_get_mints_none(club):
    players.add_players(by=club.olive, names=["Dai", "<b>"])
    olive = signed_in(club.olive)
    url = f"{club.url}invitations/print/"
    assert olive.get(url).status_code == 200
    assert signed_in(club.ann).post(url).status_code == 403
    assert not Link.objects.exclude(kind=Link.Kind.SPENT).exists()
    cards = re.findall(r"<h2>(.*?)</h2>.*?<code>.*?([\w-]{24})/?</code>", olive.post(url).text, re.DOTALL)
    assert [(name, links.find(token).seat.name) for name, token in cards] == [("Dai", "Dai"), ("&lt;b&gt;", "<b>")]


@pytest.mark.parametrize(
    ("address", "is_warned"),
    [("localhost:8000", True), ("127.0.0.1", True), ("[::1]:8000", True), ("localhost.example.org", False)],
)
def test_links_that_no_phone_could_open_are_warned_of_before_they_are_handed_out(club, settings, address, is_warned):
    settings.SITE_URL = f"http://{address}"
    olive = signed_in(club.olive)
    for answer in (olive.get(f"{club.url}invitations/print/"), olive.post(f"{club.url}players/join-link/")):
        assert ("only on this computer" in answer.text) == is_warned


@pytest.mark.parametrize("path", ["b/1/sheet/", "w/2/record/", "r/1/pairings/", "standings/print/", "umpire/"])
def test_a_sheet_is_private_and_takes_the_same_few_queries_at_any_size(club, client, path):
    ann = signed_in(club.ann)
    counts = []
    for rival in ("Dai", "Eve"):
        club.fight(club.ann, club.seat(rival))
        with CaptureQueriesContext(connection) as queries:
            assert ann.get(club.url + path).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1] <= 10
    assert client.get(club.url + path).status_code == 404


def test_two_against_one_take_two_pages_with_victory_by_stance_and_the_odds(rules, db):
    stances = tuple(stance.model_copy(update={"victory": 3}) for stance in rules.stances)
    club = Club(rules=rules.model_copy(update={"stances": stances, "odds": Odds(most=5)}))
    fight = reloaded(revealed(club, [club.ann, club.cat], [club.bob]))
    fight.participants[2].points = 14 * ONE
    sheet = battle_sheet(club.ann, fight, None)
    assert [[column.fielded.name for column in page.columns] for page in sheet.pages] == [
        ["Amaury", "Bleddyn"],
        ["Conan"],
    ]
    values = {deed.name: [cell.value for cell in deed.cells] for deed in sheet.pages[0].deeds}
    assert values["Won the battle"] == [3, 3]
    assert values["Held against the odds"] == [0, 2]

    armies = fight.fielded()
    held = outlook(fight.rules, armies, first_side_won(stood(), stood(), stood()), 2)
    tables = offline_tables(fight.rules, armies, 2, 0)
    assert held.award.honor == tables["fates"]["field"] + tables["odds"] == 4
    assert held.hold == "Held long enough: honor is not halved. Facing a larger army earns 2 more."
