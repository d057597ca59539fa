"""What people do, by the words that they see."""

import os
import re
from pathlib import Path

from playwright.sync_api import Error, expect

from tests.browser import timers
from tests.browser.checks import assert_sound

CONFIRM_RESTS_MS = 1500


def tap(page, name, role="button"):
    """Press, and do not wait for the answer."""
    page.get_by_role(role, name=name).first.click()


def answered(page):
    expect(page.locator("html.busy")).to_have_count(0)
    page.wait_for_load_state()


def press(page, name, role="button"):
    tap(page, name, role)
    answered(page)


def follow(page, name):
    press(page, name, "link")


def reload(page):
    """A page that polls may reload itself at the same moment, and that load does as well as this one."""
    try:
        page.reload()
    except Error as error:
        if not re.search("ERR_ABORTED|interrupted by another navigation", error.message):
            raise
        page.wait_for_load_state()


def heading(page, name):
    expect(page.get_by_role("heading", name=name).first).to_be_visible()


def stands(page, troops):
    return page.get_by_role("spinbutton", name=troops, exact=True)


def look(page, name):
    """Check the page with axe. With DOB_SHOTS naming a folder, also keep pictures of it at both widths."""
    assert_sound(page)
    if folder := os.environ.get("DOB_SHOTS"):
        size = page.viewport_size
        for width in (1280, 360):
            page.set_viewport_size({"width": width, "height": 760})
            page.screenshot(path=Path(folder) / f"{name}-{width}.png", full_page=True)
        page.set_viewport_size(size)


def sign_up_and_found(page, name="The Marches", **fields):
    page.goto("/")
    follow(page, "Start a campaign")
    page.get_by_label("Username").fill("olive")
    page.get_by_label("Password").fill("a long password")
    page.get_by_label("Password").press("Enter")
    page.get_by_label("Campaign name").fill(name)
    page.get_by_label("Your name").fill("Olive")
    for label, value in fields.items():
        page.get_by_label(label).fill(value)
    press(page, "Start it")
    heading(page, "Add players by name")


def add_players(page, *names):
    """From the players page. Returns their links."""
    page.get_by_label("Names").fill("\n".join(names))
    press(page, "Check the names")
    press(page, "Add them")
    return [page.get_by_role("textbox", name=f"Link for {name}").input_value() for name in names]


def create_warlord(page, name, domain="Feudal French"):
    page.get_by_label("Warlord’s name").fill(name)
    page.get_by_label("Domain").select_option(label=domain)
    press(page, "Raise the banner")
    expect(page.get_by_role("link", name="Your details")).to_be_visible()


def take_seat(page, link, warlord, domain="Feudal French"):
    page.goto(link)
    press(page, "Join the campaign")
    create_warlord(page, warlord, domain)


def go_to_battle(page):
    page.goto("/")
    follow(page, "Go to the battle")


def seal_a_raid(page):
    """From his battle page, in four taps."""
    press(page, "Roll the levy")
    press(page, "Choose raid")
    press(page, "Fill for me")
    expect(page.get_by_text("Draft saved")).to_be_visible()
    press(page, "Seal orders")
    heading(page, re.compile("Your orders are sealed|The seals are broken"))


def fill_result(page, winner, loser, fate="Withdrew", turns=5):
    page.get_by_role("radio", name=winner).check()
    page.get_by_role("spinbutton", name="Turns played").fill(str(turns))
    beaten = page.get_by_role("group", name=loser)
    beaten.get_by_label("Fate").select_option(label=fate)
    beaten.get_by_role("spinbutton", name="Turns completed").fill(str(turns - 1))


def wake_confirm(page):
    """The button rests for a moment after a reload."""
    page.wait_for_load_state()
    timers.skip(page, CONFIRM_RESTS_MS)


def report_and_confirm(reporter, confirmer, winner, loser, fate="Withdrew", turns=5):
    """Both are on the battle's page."""
    timers.next_poll(reporter)
    follow(reporter, "Report the result")
    fill_result(reporter, winner, loser, fate, turns)
    press(reporter, "Send the report")
    heading(reporter, "Waiting for confirmation")
    reload(confirmer)
    wake_confirm(confirmer)
    press(confirmer, "Confirm the result")
    heading(confirmer, "· Fought")
