from playwright.sync_api import expect

from campaigns.rules.realm.generating import generate
from tests.browser.steps import follow, heading, look, press
from tests.realm.cast import give_realm
from tests.realm.histories import record


def test_a_winner_picks_other_spoils_and_names_the_battle(club, device):
    give_realm(club, generate(seed=3, players=4))
    for _ in range(2):
        record(club, club.bob, club.cat, "invade")
    battle = record(club, club.ann, club.bob, "invade")
    ann = device(club.ann.user)
    ann.goto(battle.get_absolute_url())
    look(ann, "spoils-battle")
    follow(ann, "Pick other spoils")
    look(ann, "spoils-exchange")
    picked = ann.locator(".line b").first.inner_text()
    press(ann, f"Take {picked} instead")
    expect(ann.locator("#spoils")).to_contain_text(picked)

    follow(ann, "Name this battle")
    ann.get_by_label("Name", exact=True).fill("The Day of the Geese")
    press(ann, "Save the name")
    heading(ann, "The Day of the Geese")

    olive = device(club.olive.user)
    olive.goto(f"{battle.get_absolute_url()}void/")
    olive.get_by_label("Reason").fill("Wrong table")
    press(olive, "Show what will change")
    expect(olive.get_by_text(f"Ann’s choice of {picked}")).to_be_visible()
    look(olive, "spoils-preview")
    later = club.arrange(club.cat, club.bob)
    club.roll(later, 1)
    bob = device(club.bob.user)
    bob.goto(later.get_absolute_url())
    look(bob, "spoils-adviser")
