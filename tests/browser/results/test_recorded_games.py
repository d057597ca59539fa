"""Recording a game on a phone."""

from playwright.sync_api import expect

from campaigns.models import Battle
from tests.browser.paper import printed_on
from tests.browser.steps import fill_result, follow, heading, look, press


def fill_stances(page):
    page.get_by_role("group", name="Amaury").get_by_label("Stance").select_option("raid")
    page.get_by_role("group", name="Bleddyn").get_by_label("Stance").select_option("probe")


def test_a_player_records_a_game_and_his_opponent_confirms_it(club, device):
    ann = device(club.ann.user)
    ann.goto(f"{club.url}battles/")
    follow(ann, "Record a game")
    ann.get_by_label("Your opponent", exact=True).select_option(label="Bleddyn (Bob)")
    look(ann, "record-who")
    press(ann, "Next")
    fill_result(ann, "Amaury", "Bleddyn")
    fill_stances(ann)
    expect(ann.locator("#preview")).to_contain_text("Amaury won")
    look(ann, "record-form")
    press(ann, "Send it to be confirmed")
    heading(ann, "Waiting for confirmation")
    ann.go_back()
    heading(ann, "Waiting for confirmation")

    bob = device(club.bob.user)
    bob.goto(Battle.objects.get().get_absolute_url())
    look(bob, "record-card")
    press(bob, "Confirm the result")
    expect(bob.get_by_text("Recorded afterwards")).to_be_visible()
    look(bob, "record-battle")
    bob.goto(f"{club.url}blank-sheet/")
    look(bob, "record-sheet")
    assert len(printed_on(bob, "Letter")) == 1


def test_an_arranged_battle_that_is_revealed_while_he_types_keeps_his_figures(club, device):
    battle = club.arrange(club.ann, club.bob)
    ann = device(club.ann.user)
    ann.goto(battle.get_absolute_url())
    follow(ann, "Record it")
    expect(ann.get_by_role("radio", name="Battle 1, of round 1")).to_be_checked()
    fill_result(ann, "Amaury", "Bleddyn")
    fill_stances(ann)
    look(ann, "record-arranged")
    club.seal(battle, 0)
    club.seal(battle, 1)
    press(ann, "Send it to be confirmed")
    expect(ann.get_by_role("alert")).to_contain_text("on the table in battle 1")
    expect(ann.get_by_role("spinbutton", name="Turns played")).to_have_value("5")
