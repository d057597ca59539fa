"""Changing rules, importing lists and running tournaments, as an organizer and his players would."""

import re

import pytest
from playwright.sync_api import expect

from campaigns.models import User
from campaigns.rules.rulebooks.tournament import as_event
from tests.browser import steps
from tests.browser.steps import follow, heading, look, press, stands
from tests.cast import Club
from tests.importers.test_list_shapes import DBM

FLEMISH = """FLEMISH DOMAIN
Unit\tQT\tMove\tCost\tStands
Warlord\t-\t30\t0\t1
Knights\tE\t9\t2\t2–4
Guild Pikemen\tA\t5\t1\t8-24
Fen Folk\tP\t8\t½\t2-6

At most 2 personalities."""
NORMANS = """Normans
Troops,Type,Points,Elements
Milites,Irr Kn(F),9,12-60
Spearmen,Irr Sp(O),4,10-24
Archers,Irr Ps(O),2,4-12"""


def open_editor(page, url):
    page.goto(url)
    follow(page, re.compile("^Rules$"))
    follow(page, "Change the rules")


def test_rules_change_in_mid_campaign_and_old_battles_stay_as_they_were(device, club):
    fought = club.fight(club.ann, club.bob).battle
    club.roll(club.arrange(club.ann, club.cat), 0)
    club.arrange(club.olive, club.bob)
    olive, cat = device(club.olive.user), device(club.cat.user)
    cat.goto(fought.get_absolute_url())
    as_fought = cat.locator("main").inner_text()

    open_editor(olive, club.url)
    look(olive, "rules-editor")
    follow(olive, re.compile("^Feudal French$"))
    knights = olive.get_by_role("group", name="Knights")
    knights.get_by_label("Cost").fill("3")
    knights.get_by_label("Min").fill("20")
    olive.get_by_role("group", name="Spearmen", exact=True).get_by_label("Remove").check()
    press(olive, "Preview")
    expect(knights).to_contain_text("a minimum of 20, above its maximum of 18")
    look(olive, "domain-form")
    knights.get_by_label("Min").fill("6")
    press(olive, "Preview")
    expect(olive.get_by_text("Knights, Cost: from 2 to 3")).to_be_visible()
    expect(olive.get_by_text("Affects Odo, Amaury, Conan.")).to_be_visible()
    look(olive, "rules-preview")
    press(olive, "Save as version 2")
    follow(olive, "Stances")
    olive.get_by_role("group", name="Raid").get_by_label("Hold").fill("9")
    look(olive, "stances-form")
    press(olive, "Preview")
    press(olive, "Save as version 3")
    expect(olive.get_by_text("Saved as version 3")).to_be_visible()

    cat.reload()
    assert cat.locator("main").inner_text() == as_fought
    follow(cat, "Rules, version 1")
    expect(cat.get_by_role("row", name="Hold (turns) 4 6 8")).to_be_visible()
    follow(cat, "Read version 3")
    expect(cat.get_by_role("row", name="Hold (turns) 9 Changed 6 8")).to_be_visible()
    look(cat, "campaign-rules")

    # Cat's opponent had mustered, so their battle keeps the old rules. Olive's takes the new.
    for page, number, cost, hold, spearmen in ((cat, 2, 6, 4, 1), (olive, 3, 9, 9, 0)):
        page.goto(f"{club.url}b/{number}/")
        press(page, "Roll the levy")
        press(page, "Choose raid")
        expect(page.get_by_text(f"Hold for {hold} turns")).to_be_visible()
        expect(page.get_by_text(re.compile(rf"^\s*{cost} of \d+ AP"))).to_be_visible()
        expect(stands(page, "Spearmen")).to_have_count(spearmen)


def test_a_pasted_domain_is_imported_and_fights(device, club):
    olive = device(club.olive.user)
    open_editor(olive, club.url)
    follow(olive, "Import a domain")
    olive.get_by_label("Paste a table").fill(FLEMISH.replace("8-24", "24-Aug"))
    press(olive, "Preview")
    expect(olive.get_by_text("Row 5, cell E5 (Stands): “24-Aug” is a date")).to_be_visible()
    look(olive, "import-failed")
    olive.get_by_label("Paste a table").fill(FLEMISH)
    press(olive, "Preview")
    expect(olive.get_by_label("Most personalities")).to_have_value("2")
    olive.get_by_role("group", name="Fen Folk").get_by_label("Kind").select_option(label="Foot skirmishers")
    look(olive, "import-preview")
    press(olive, "Confirm and add it")
    expect(olive.get_by_text("Saved as version 2")).to_be_visible()

    olive.goto(f"{club.url}players/")
    dirk, ann = device(), device(club.ann.user)
    steps.take_seat(dirk, *steps.add_players(olive, "Dirk"), "Diederik", "Flemish")
    olive.goto(f"{club.url}battles/new/")
    olive.get_by_label("Warlord", exact=True).select_option(label="Diederik (Dirk)")
    olive.get_by_label("Against").select_option(label="Amaury (Ann)")
    press(olive, "Set it up")
    heading(olive, "Awaiting orders")
    for page in (ann, dirk):
        steps.go_to_battle(page)
        steps.seal_a_raid(page)
    expect(dirk.get_by_role("rowheader", name="Fen Folk")).to_be_visible()
    steps.report_and_confirm(dirk, ann, "Diederik", "Amaury")
    expect(ann.get_by_role("row", name="Honor 6")).to_be_visible()


def test_a_lists_types_and_special_rules_reach_its_players(device, rules):
    club = Club(rules=as_event(rules, size=50000, keep_domains=True))
    olive = device(club.olive.user)
    olive.goto(f"{club.url}rules/import/")
    olive.get_by_label("Paste a table").fill(DBM)
    olive.get_by_label("Import it as").select_option("feudal-french")
    press(olive, "Preview")
    expect(olive.get_by_label("Special rules")).to_have_value(re.compile("^Frisians cross marsh"))
    look(olive, "dbm-check")
    press(olive, "Preview")
    expect(olive.get_by_role("row", name="Spearmen")).to_contain_text("8 or more")
    look(olive, "dbm-preview")
    press(olive, "Save as version 2")
    olive.goto(f"{club.url}b/{club.arrange(club.olive, club.bob).number}/")
    press(olive, "Choose invade")
    expect(olive.get_by_text("15 DBM points, always present")).to_be_visible()
    expect(olive.get_by_text("No <b>allies</b>.")).to_be_visible()
    look(olive, "dbm-builder")


def found_dbm_event(rex, size):
    rex.goto("/")
    follow(rex, "Run a tournament")
    rex.get_by_label("Event name").fill("Winter Open")
    rex.get_by_label("Size of an army").fill(str(size))
    rex.get_by_label("Your name").fill("Rex")
    look(rex, "found-tournament")
    press(rex, "Start it")
    rex.get_by_label("Or choose a file").set_input_files(
        {"name": "list.csv", "mimeType": "text/csv", "buffer": NORMANS.encode()}
    )
    press(rex, "Preview")
    expect(rex.get_by_text("The list has no warlord, so one has been added")).to_be_visible()
    press(rex, "Confirm and add it")
    heading(rex, "Budgets")
    look(rex, "event-editor")


@pytest.mark.parametrize("size", [500, 525])
def test_a_round_of_a_dbm_event(device, size):
    rex, ann, bob = device(User.objects.create_user("rex", password="a long password")), device(), device()
    found_dbm_event(rex, size)
    follow(rex, "Add players")
    for page, link, name in zip((ann, bob), steps.add_players(rex, "Ann", "Bob"), ("Robert", "Tancred"), strict=True):
        steps.take_seat(page, link, name, "Normans")
    follow(rex, re.compile("^Manage$"))
    follow(rex, "Open round 1")
    press(rex, "Show the pairings")
    press(rex, "Publish round 1")
    expect(rex.get_by_text("Robert").first).to_be_visible()

    steps.go_to_battle(ann)
    for stance, budget in (("Raid", 200), ("Probe", 400), ("Invade", size)):
        heading(ann, re.compile(rf"{stance}\D+{budget} DBM points"))
    look(ann, "event-adviser")
    press(ann, "Choose invade")
    knights, spears, archers = (50, 10, 5) if size == 500 else (53, 10, 4)
    stands(ann, "Spearmen").fill(str(spears))
    stands(ann, "Milites").fill(str(knights))
    stands(ann, "Archers").fill(str(archers + 1))
    expect(ann.get_by_text("Take out 2 DBM points.")).to_be_visible()
    stands(ann, "Archers").fill(str(archers))
    expect(ann.get_by_text(f"{size} of {size} DBM points")).to_be_visible()
    press(ann, "Seal orders")
    heading(ann, "Your orders are sealed")

    steps.go_to_battle(bob)
    press(bob, "Choose raid")
    expect(stands(bob, "Milites")).to_have_value("6")
    expect(bob.get_by_role("combobox", name="Ambush")).to_have_count(3)
    bob.get_by_role("combobox", name="Ambush 1").select_option(label="Archers")
    press(bob, "Seal orders")
    press(bob, "Seal anyway")
    heading(bob, "The seals are broken")
    expect(bob.get_by_text(f"Invade, {size} DBM points", exact=True)).to_be_visible()
    steps.report_and_confirm(bob, ann, "Tancred", "Robert")
    # Robert left before an invasion's hold of 8 turns, so his 2 honor are halved.
    expect(ann.get_by_role("row", name="Honor 1", exact=True)).to_be_visible()
    assert not re.search(r"\b(AP|Baron)\b", ann.locator("main").inner_text())
    ann.goto("/c/winter-open/")
    expect(ann.get_by_role("row", name=re.compile("Tancred|Robert")).first).to_contain_text("Tancred")


def test_the_editor_works_with_javascript_off_and_rules_travel_as_a_file(device, club, tmp_path):
    olive = device(club.olive.user, java_script_enabled=False)
    open_editor(olive, club.url)
    with olive.expect_download() as download:
        follow(olive, "Download")
    edited = tmp_path / "rules.toml"
    edited.write_bytes(download.value.path().read_bytes().replace(b"ransom = 5", b"ransom = 8"))
    follow(olive, "Upload or copy")
    olive.get_by_label("A TOML file").set_input_files(edited)
    press(olive, "Preview")
    press(olive, "Save as version 2")
    expect(olive.get_by_text("1 changed")).to_be_visible()
    assert club.campaign.rules.aftermath.ransom == 8


@pytest.mark.sqlite
def test_the_other_pages_of_the_rules_are_sound(device, club):
    olive = device(club.olive.user)
    for path in ("/rules/", *(f"{club.url}rules/{end}/" for end in ("upload", "edit/ranks", "edit/levy"))):
        olive.goto(path)
        look(olive, path.split("/")[-2])
