"""The levy, the roster and the receipt, as a player sees them."""

import re

import pytest
from playwright.sync_api import expect

from campaigns.actions.battles import setup
from campaigns.actions.rulebooks import revise_rules
from campaigns.actions.warlords import editing
from campaigns.management.demo.play import reloaded
from campaigns.rules.deadlines import on_the_clock
from tests.browser.steps import follow, heading, look, press, reload
from tests.cast import Club, buy, envelope, grant, levy_by, stamp


@pytest.mark.parametrize(
    ("method", "typed", "faces"),
    [("table-cards", "K♠\ufe0f 7♥\ufe0f 2♦\ufe0f", ("K", "7", "2")), ("table-dice", "2-1-2", ("2", "1", "2"))],
)
def test_real_dice_and_cards_are_read_as_typed(device, rules, method, typed, faces):
    club = Club(rules=levy_by(rules, method))
    battle = club.arrange(club.ann, club.bob)
    ann = device(club.ann.user)
    ann.goto(battle.get_absolute_url())
    expect(ann.get_by_text("roll again any that shows a 6")).to_have_count(int(method == "table-dice"))
    field = ann.get_by_label("with your opponent watching")
    field.fill("2 -1 2")
    press(ann, "Enter the levy")
    expect(ann.get_by_text("could be a number below zero")).to_be_visible()
    expect(field).to_have_value("2 -1 2")
    look(ann, f"levy-{method}")
    field.fill(typed)
    press(ann, "Enter the levy")
    heading(ann, "You have")
    assert envelope(club.ann, battle, 0).faces == faces


def test_a_kept_levy_is_shown_with_odds_only_for_dice_to_come(device):
    club = Club()
    first = club.arrange(club.ann, club.bob)
    club.roll(first, 0, [1, 2, 1])
    setup.call_off(by=club.olive, battle=first, reason="Snow.", version=stamp(first))
    battle = club.arrange(club.ann, club.cat)
    ann = device(club.ann.user)
    ann.goto(club.url)
    heading(ann, "Choose your army with the levy that you kept")
    follow(ann, "Go to the battle")
    heading(ann, "Your levy carries over")
    expect(ann.locator(".face")).to_have_count(3)
    expect(ann.get_by_text("it makes 15 AP")).to_be_visible()
    expect(ann.get_by_role("button", name="Use this levy")).to_be_visible()
    expect(ann.get_by_text("Show the odds")).to_have_count(0)

    grant(club, club.ann, 30)
    buy(club, club.ann, "rank")
    reload(ann)
    expect(ann.get_by_text("adds 1 more die numbered 1 to 5")).to_be_visible()
    certain = club.campaign.rules.household(4, 0) // 100 + 4
    chart = ann.get_by_role("img", name=f"from {certain + 1} to {certain + 5} AP")
    expect(chart).to_be_hidden()
    ann.get_by_text("Show the odds").click()
    expect(chart).to_be_visible()
    look(ann, "levy-kept")
    press(ann, "Roll the rest")
    heading(ann, "You have")
    assert envelope(club.ann, battle, 0).faces[:3] == ("1", "2", "1")


def test_a_roster_that_new_rules_have_cut_says_so(device, rules):
    club = Club()
    editing.save_roster(by=club.ann, warlord=club.warlord(club.ann), stands={"knights": 5})
    dearer = rules.model_dump(mode="json")
    french = next(domain for domain in dearer["domains"] if domain["key"] == "feudal-french")
    next(troop for troop in french["troops"] if troop["key"] == "knights")["cost"] = 2.5
    revise_rules(by=club.olive, rules=type(rules).model_validate(dearer), version=1)
    battle = club.arrange(club.ann, club.bob)
    ann = device(club.ann.user)
    ann.goto(battle.get_absolute_url())
    press(ann, "Roll the levy")
    cut = ann.get_by_text("cut to fit the present rules and a household of 11 AP: Knights from 5 to 4.")
    expect(cut).to_be_visible()
    look(ann, "roster-cut")
    follow(ann, "See your roster")
    heading(ann, "The household of Amaury")
    expect(cut).to_be_visible()
    press(ann, "Save the roster")
    expect(ann.get_by_text("Your roster is saved")).to_be_visible()
    ann.goto(battle.get_absolute_url())
    heading(ann, "You have")
    expect(cut).to_have_count(0)


def test_a_receipt_shows_its_time_on_the_clubs_clock(device):
    club = Club(time_zone="Asia/Tokyo")
    battle = club.arrange(club.ann, club.bob)
    club.seal(battle, 0)
    participant = reloaded(battle).participants[0]
    time = on_the_clock(participant.sealed_at, club.campaign.zone)
    ann = device(club.ann.user)
    ann.goto(battle.get_absolute_url())
    check_code = ann.get_by_text(f"{participant.fingerprint}, sealed {time}.")
    expect(check_code).to_be_hidden()
    ann.get_by_text("Check codes", exact=True).click()
    expect(check_code).to_be_visible()
    look(ann, "receipt")
    follow(ann, "Check the seals")
    expect(ann.get_by_text(f"Sealed {time}.")).to_be_visible()
    club.seal(battle, 1)
    reload(ann)
    expect(ann.get_by_text(re.compile(r"Sealed .* JST\."))).to_have_count(2)
