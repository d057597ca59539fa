"""Drawing the map, playing the season through, and printing it."""

import re

import pytest
from playwright.sync_api import expect

from campaigns.actions.realm.drawing import draw_realm
from tests.browser import timers
from tests.browser.checks import scrolls_sideways
from tests.browser.paper import printed
from tests.browser.small_text import small_text
from tests.browser.steps import follow, heading, look, press
from tests.cast import Club
from tests.realm.crowd import crowd
from tests.realm.test_map_pages import next_round

# How long Play shows each stage of the season.
STAGE_MS = 1600


def test_an_organizer_draws_the_realm_grants_a_fief_and_plays_the_season(device):
    club = Club(has_map=True)
    page = device(club.olive.user)
    page.goto(club.url)
    follow(page, re.compile("^Map$"))
    look(page, "map-to-come")
    press(page, "Draw it now")
    follow(page, "Change the map")
    look(page, "map-draw")
    press(page, "Draw it")
    next_round(club)
    page.locator(".holdings tr", has_text="Unheld").get_by_role("link").first.click()
    follow(page, "Grant it by hand")
    page.get_by_label("Grant it to").select_option(label="Bob (Bleddyn)")
    page.get_by_label("Reason").fill("A dowry")
    press(page, "Grant it")
    club.fight(club.ann, club.bob)
    next_round(club)
    page.reload()
    expect(page.get_by_text("Amaury burned")).to_be_visible()
    look(page, "map-fief")

    follow(page, "The whole map")
    when = page.locator("#realm-when")
    with timers.stopped(page):
        page.get_by_role("button", name="Play").click()
        expect(when).to_have_text("At the start")
        timers.skip(page, STAGE_MS)
        expect(when).to_have_text("After round 1")
    expect(when).to_have_text("Now, in round 2")
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    page.route("**/map/?round=0", lambda route: route.fulfill(content_type="text/html", body="Sign in"), times=1)
    page.get_by_role("slider").fill("0")
    expect(page.get_by_text("That round could not be loaded")).to_be_visible()
    expect(page.locator("#realm-picture")).to_be_visible()
    page.get_by_role("slider").fill("1")
    expect(when).to_have_text("After round 1")
    follow(page, "Battle 1")
    page.go_back()
    heading(page, "What changed in round 1")
    expect(page.get_by_role("slider")).to_have_value("1")
    look(page, "map")


@pytest.mark.sqlite
def test_the_largest_map_prints_on_one_page(device):
    club = Club()
    crowd(club, name="Sir Guy de la Roche-Guyon, Lord of the Furthest Marches, {}")
    draw_realm(by=club.olive, seed=3)
    page = device(club.ann.user)
    page.goto(f"{club.url}map/")
    for (sheet,) in printed(page):
        assert sheet.count("Sir Guy") == 56


@pytest.mark.parametrize(("players", "named_on"), [(8, [1024, 1280, 1440]), (24, [1440])])
@pytest.mark.sqlite
def test_a_whole_map_has_its_names_only_where_they_can_be_read(device, players, named_on):
    club = Club()
    crowd(club, players)
    draw_realm(by=club.olive, seed=3)
    page = device(club.ann.user)
    page.goto(f"{club.url}map/")
    name = page.locator("#realm-picture .fief text").first
    for width in (360, 600, 768, 1024, 1280, 1440):
        page.set_viewport_size({"width": width, "height": 800})
        for choice, is_named in (("Zoom in for names", True), ("Whole map", width in named_on)):
            page.get_by_label(choice).check()
            assert (width, choice, name.is_visible(), small_text(page)) == (width, choice, is_named, [])
            assert not scrolls_sideways(page)
