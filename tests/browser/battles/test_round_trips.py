"""A tap in a battle costs one round trip, and the page that it brings behaves as a loaded one."""

import re
from pathlib import Path

from playwright.sync_api import expect

from tests.browser import network, steps
from tests.browser.steps import follow, heading, press, tap
from tests.browser.timers import next_poll
from tests.cast import buy, grant

SCRIPTS = Path(__file__).parents[3] / "static" / "scripts"


def test_five_taps_to_sealed_orders_are_five_round_trips(device, club, battle):
    ann = device(club.ann.user)
    ann.goto("/")
    trips = network.round_trips(ann)
    follow(ann, "Go to the battle")
    steps.seal_a_raid(ann)
    assert len(trips) == 5, trips
    expect(ann).to_have_url(battle.get_absolute_url())


def test_reporting_and_confirming_are_one_round_trip_each(device, club, battle):
    club.reveal(battle)
    ann, bob = device(club.ann.user), device(club.bob.user)
    ann.goto(f"{battle.get_absolute_url()}report/")
    steps.fill_result(ann, "Amaury", "Bleddyn")
    expect(ann.locator("[data-stale]")).to_have_count(0)
    trips = network.round_trips(ann)
    press(ann, "Send the report")
    heading(ann, "Waiting for confirmation")
    assert len(trips) == 1, trips

    bob.goto(battle.get_absolute_url())
    trips = network.round_trips(bob)
    press(bob, "Confirm the result")
    heading(bob, "· Fought")
    assert len(trips) == 1, trips
    steps.look(bob, "confirmed-in-place")


def test_back_reload_and_the_poll_work_on_a_page_that_came_with_the_answer(device, club, battle):
    ann = device(club.ann.user)
    steps.go_to_battle(ann)
    steps.seal_a_raid(ann)
    ann.go_back()
    expect(ann.get_by_role("spinbutton", name="Knights", exact=True)).to_be_visible()
    press(ann, "Seal")
    heading(ann, "Your orders are sealed")
    club.seal(battle, 1)
    next_poll(ann)
    heading(ann, "The seals are broken")
    steps.reload(ann)
    heading(ann, "The seals are broken")


def test_a_refusal_is_shown_although_a_link_was_tapped_meanwhile(device, club):
    grant(club, club.ann, 5)
    ann = device(club.ann.user)
    url = f"{club.url}w/2/advance/"
    ann.goto(url)
    buy(club, club.ann, "combat")
    with network.posts_held(ann):
        tap(ann, "Buy Esteem 1")
        tap(ann, "Account", "link")
    expect(ann.locator("[data-message].error")).to_be_visible()
    expect(ann).to_have_url(url)


def test_a_notice_is_shown_although_a_link_was_tapped_meanwhile(device, club, battle):
    ann, other_device = device(club.ann.user), device(club.ann.user)
    steps.go_to_battle(ann)
    press(ann, "Roll the levy")
    press(ann, "Choose raid")
    club.seal(battle, 0)
    other_device.goto(f"{battle.get_absolute_url()}pass/")
    press(other_device, "Make mine final")
    with network.posts_held(ann):
        tap(ann, "Fill for me")
        tap(ann, "Account", "link")
    expect(ann.get_by_text("Your orders are sealed and final.")).to_be_visible()


def test_a_page_left_open_through_an_upgrade_runs_no_script_twice(device, club, battle):
    def answer_with_a_newer_script(route):
        answer = route.fetch()
        newer = re.sub(r"scripts/dob\.[\w.]*js", "scripts/dob.0123456789ab.js", answer.text())
        route.fulfill(response=answer, body=newer)

    ann = device(club.ann.user)
    steps.go_to_battle(ann)
    press(ann, "Roll the levy")
    ann.route("**/dob.0123456789ab.js", lambda route: route.fulfill(path=SCRIPTS / "dob.js"))
    ann.route("**/orders/", answer_with_a_newer_script, times=1)
    press(ann, "Choose raid")
    press(ann, "More: Archers")
    expect(steps.stands(ann, "Archers")).to_have_value("1")


def test_a_link_shows_at_once_that_it_was_tapped(device, club):
    ann = device(club.ann.user)
    ann.goto("/")
    tap_and_look = "link => { link.click(); return getComputedStyle(link).outline }"
    assert re.search("solid 3px|3px solid", ann.get_by_role("link", name="Account").evaluate(tap_and_look))
