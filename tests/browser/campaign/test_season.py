"""Five players and three rounds, with a bye, a missed deadline, a drop-out, a late joiner, a death and a correction."""

from datetime import timedelta

from playwright.sync_api import expect

from campaigns import ambient
from campaigns.models import Battle
from campaigns.queries.ledger.audit import audit
from campaigns.queries.standings import standings
from tests.browser import steps
from tests.browser.conftest import LAPTOP
from tests.browser.pairings import places, swap
from tests.browser.steps import follow, heading, look, press
from tests.cast import told


def open_round(olive, number, tables, **fields):
    """Four clicks from any page of the campaign. The swaps only overrule the proposal."""
    follow(olive, "Manage")
    follow(olive, f"Open round {number}")
    press(olive, "Show the pairings")
    for place, name in enumerate(name for table in tables for name in table):
        if (seated := places(olive)[place]) != name:
            swap(olive, seated, name)
    for label, value in fields.items():
        olive.get_by_label(label.replace("_", " ")).fill(value)
    press(olive, f"Publish round {number}")
    expect(olive.get_by_text(f"Round {number} is open.")).to_be_visible()


def fight(pages, winner, loser, fate="Withdrew"):
    for name in (winner, loser):
        steps.go_to_battle(pages[name])
        steps.seal_a_raid(pages[name])
    steps.report_and_confirm(pages[winner], pages[loser], winner, loser, fate)


def manage_seat(olive, name, task):
    follow(olive, "Manage")
    follow(olive, "Players")
    olive.get_by_role("link").filter(has=olive.get_by_text(name, exact=True)).click()
    follow(olive, task)


def test_a_whole_season(device, club):
    players = {"Amaury": club.ann, "Bleddyn": club.bob, "Conan": club.cat, "Drogo": club.seat("Dan", "Drogo")}
    pages = {name: device(player.user) for name, player in players.items()}
    pages["Odo"] = olive = device(club.olive.user, viewport=LAPTOP)
    olive.goto(club.url)

    due = f"{ambient.now() + timedelta(days=2):%Y-%m-%dT19:00}"
    open_round(olive, 1, [("Amaury", "Bleddyn"), ("Conan", "Drogo"), ("Odo",)], Orders_due=due)
    assert "Cat and Dan: please seal orders by" in olive.get_by_label("A reminder").input_value()
    look(olive, "desk")
    fight(pages, "Amaury", "Bleddyn", "Killed")
    conan, drogo = pages["Conan"], pages["Drogo"]
    steps.go_to_battle(conan)
    steps.seal_a_raid(conan)
    expect(conan.get_by_text("a saved army or a standard one is used")).to_be_visible()
    Battle.objects.filter(number=2).update(orders_due=ambient.now(), wake_at=ambient.now())
    expect(conan.get_by_text("Default orders, sealed at the deadline")).to_be_visible()
    drogo.goto(conan.url)
    # Long enough to hold, whichever stance the deadline chose for Drogo.
    steps.report_and_confirm(conan, drogo, "Conan", "Drogo", turns=9)

    pages["Bleddyn II"] = pages["Bleddyn"]
    open_round(olive, 2, [("Amaury", "Conan"), ("Odo", "Drogo"), ("Bleddyn II",)])
    assert "Odo earned 4 honor, the middle score of round 1, for his bye." in told(club)
    manage_seat(olive, "Dan", "Rest, retire")
    olive.get_by_label("Retired").check()
    press(olive, "Save")
    fight(pages, "Conan", "Amaury")
    follow(olive, "Manage")
    follow(olive, "Players")
    olive.get_by_label("Names").fill("Eve")
    press(olive, "Check the names")
    olive.get_by_label("Honor to start with").fill("5")
    press(olive, "Add them")
    pages["Eudes"] = device()
    steps.take_seat(pages["Eudes"], olive.get_by_role("textbox", name="Link for Eve").input_value(), "Eudes")

    olive.goto(f"{club.url}b/1/")
    follow(olive, "Organizer’s options")
    look(olive, "manage")
    follow(olive, "Correct the result")
    olive.get_by_role("group", name="Bleddyn").get_by_label("Fate").select_option(label="Captured")
    olive.get_by_label("Reason").fill("He was only stunned")
    press(olive, "Show what will change")
    expect(olive.get_by_text("Bleddyn II → Bleddyn")).to_be_visible()
    look(olive, "amend")
    assert club.warlord(club.bob).name == "Bleddyn II"
    press(olive, "Make this correction")
    expect(olive.get_by_text("Olive corrected this result: He was only stunned.")).to_be_visible()

    open_round(olive, 3, [("Eudes", "Bleddyn"), ("Odo", "Conan"), ("Amaury",)])
    fight(pages, "Bleddyn", "Eudes")
    fight(pages, "Conan", "Odo")
    follow(olive, "Manage")
    follow(olive, "Open round 4")
    press(olive, "Show the pairings")
    look(olive, "pairings")
    follow(olive, "Cancel")
    follow(olive, "End the campaign")
    press(olive, "End it")
    expect(olive.get_by_text("Best hold record").first).to_be_visible()
    look(olive, "ended")
    final = [(row.warlord.name, row.record.earned) for row in standings(club.campaign)]
    assert final == [("Conan", 18), ("Amaury", 18), ("Odo", 10), ("Bleddyn", 10), ("Eudes", 7), ("Drogo", 2)]
    assert audit(club.campaign) == []


def test_a_dispute_goes_to_the_organizer_with_both_versions(device, club, battle):
    club.reveal(battle)
    club.report(battle)
    bob, olive = device(club.bob.user), device(club.olive.user)
    bob.goto(battle.get_absolute_url())
    follow(bob, "Send my own version")
    bob.get_by_role("group", name="Bleddyn").get_by_role("button", name="More: Sacked a camp").click()
    press(bob, "Send the report")
    heading(bob, "The two reports differ")
    olive.goto(f"{club.url}desk/")
    follow(olive, "to decide the result")
    expect(olive.get_by_role("row", name="Bleddyn: sacked a camp 0 1")).to_be_visible()
    look(olive, "dispute")
    follow(olive, "Decide the result")
    olive.get_by_label("Reason").fill("I saw it burn")
    press(olive, "Enter and confirm")
    heading(olive, "· Fought")
    assert club.honor(club.bob) == (3, 3)
