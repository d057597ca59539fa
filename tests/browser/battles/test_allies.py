from playwright.sync_api import expect

from campaigns.models import Battle
from tests.browser.conftest import LAPTOP
from tests.browser.steps import follow, look, press
from tests.browser.timers import next_poll
from tests.cast import Club


def test_four_a_side_from_the_form_to_the_reveal(club, device):
    for name in ("Dan", "Eve", "Fay"):
        club.seat(name)
    club.seat("Guinevere Montgomery", "Enguerrand de Châtillon")
    olive = device(club.olive.user)
    olive.goto(f"{club.url}battles/new/")
    expect(olive.get_by_label("First side, ally 1")).to_be_hidden()
    olive.get_by_text("Add allies").click()
    places = ["Warlord", "Against", *(f"{side} side, ally {n}" for side in ("First", "Second") for n in (1, 2, 3))]
    for seat, place in enumerate(places, 1):
        olive.get_by_label(place, exact=True).select_option(str(seat))
    look(olive, "allies-setup")
    press(olive, "Set it up")
    expect(olive.get_by_role("list", name="Side 2").get_by_role("listitem")).to_have_count(4)
    expect(olive.get_by_role("button", name="Roll the levy")).to_be_in_viewport()
    look(olive, "allies-to-roll")

    battle = Battle.objects.get()
    for index in (0, 1, 3, 4, 5, 6):
        club.seal(battle, index)
    next_poll(olive)
    expect(olive.get_by_text("Not sealed", exact=True)).to_have_count(2)
    look(olive, "allies-awaiting")
    club.seal(battle, 7)
    next_poll(olive)
    expect(olive.get_by_text("Not sealed", exact=True)).to_have_count(1)
    ann = device(club.ann.user, viewport=LAPTOP)
    ann.goto(battle.get_absolute_url())

    follow(olive, "Organizer’s options")
    follow(olive, "Drop a warlord")
    olive.get_by_label("Conan (Cat)").check()
    olive.get_by_label("Reason").fill("Cat is away")
    look(olive, "allies-drop")
    olive.get_by_role("button", name="Drop this warlord").dblclick()
    for page, name in ((olive, "allies-revealed"), (ann, "allies-revealed-wide")):
        next_poll(page)
        expect(page.get_by_role("heading", name="The seals are broken")).to_be_visible()
        look(page, name)


def test_a_challenge_asks_each_ally(device):
    club = Club(challenges=1)
    ann = device(club.ann.user)
    ann.goto(f"{club.url}challenge/")
    ann.get_by_label("Rival", exact=True).select_option(label="Bleddyn (Bob)")
    ann.get_by_text("Add allies").click()
    ann.get_by_label("Your ally 1").select_option(label="Conan (Cat)")
    press(ann, "Send the challenge")
    expect(ann.get_by_text("Waiting for Cat and Bob to answer.")).to_be_visible()
    cat = device(club.cat.user)
    cat.goto(ann.url)
    look(cat, "allies-challenge")
    press(cat, "Accept")
    next_poll(ann)
    expect(ann.get_by_text("Waiting for Bob to answer.")).to_be_visible()
