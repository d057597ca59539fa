"""A draft comes back as it was left, and only where it belongs. A page drawn by script behaves like any other."""

from playwright.sync_api import expect

from tests.browser.steps import fill_result, follow, heading, press
from tests.cast import outcome

RESTORED = "It is not saved yet."


def test_a_drafted_report_takes_nothing_from_one_sent_meanwhile(device, club, battle):
    club.reveal(battle)
    page = device(club.ann.user)
    page.goto(f"{club.url}b/1/report/")
    fill_result(page, "Amaury", "Bleddyn")
    page.goto(club.url)
    club.report(battle, outcome(winner=1, fates=("killed", "field"), deeds=({}, {"units": 2})), index=1)
    page.goto(f"{club.url}b/1/report/")
    expect(page.get_by_text(RESTORED)).to_be_visible()
    expect(page.locator("[name=s0-fate]")).to_have_value("field")
    expect(page.locator("[name=s1-deed-units]")).to_have_value("0")


def test_a_sent_report_ends_the_draft_begun_at_another_address(device, club, battle):
    club.reveal(battle)
    page = device(club.ann.user)
    for query, turns in (("", 3), ("?from=tally", 6)):
        page.goto(f"{club.url}b/1/report/{query}")
        fill_result(page, "Amaury", "Bleddyn", turns=turns)
    press(page, "Send the report")
    heading(page, "Waiting for confirmation")
    page.goto(f"{club.url}b/1/report/")
    expect(page.get_by_role("spinbutton", name="Turns played")).to_have_value("6")


def test_drafted_pairings_end_with_cancel_and_with_their_round(device, club):
    page, other = device(club.olive.user), device(club.olive.user)
    url = f"{club.url}rounds/new/"
    plays = page.get_by_role("checkbox", name="Amaury")
    page.goto(url)
    plays.uncheck()
    follow(page, "Cancel")
    page.goto(url)
    expect(plays).to_be_checked()

    plays.uncheck()
    other.goto(url)
    press(other, "Show the pairings")
    press(other, "Publish round 1")
    heading(other, "Round 1")
    page.goto(club.url)
    page.goto(url)
    expect(page.get_by_text("Open round 2")).to_be_visible()
    expect(plays).to_be_checked()


def test_back_and_forward_show_the_page_that_the_address_names(device, club):
    page = device(club.olive.user)
    page.goto(f"{club.url}rules/import/")
    page.get_by_label("Paste a table").fill("Flemish\nUnit, Cost, Stands\nWarlord, 0, 1\nPikemen, 1, 4-24")
    press(page, "Preview")
    heading(page, "Check the import")
    for _ in range(2):
        page.go_back()
        heading(page, "Import a domain")
        page.go_forward()
        expect(page.locator("[name=row-1-name]")).to_have_value("Pikemen")


def test_more_rows_appear_where_he_is_looking(device, club):
    page = device(club.olive.user)
    page.goto(f"{club.url}rules/domains/feudal-french/")
    rows = page.locator(".entry-row").count()
    press(page, "More empty rows")
    expect(page.locator(".entry-row").nth(rows)).to_be_in_viewport()


def test_a_correction_opens_on_what_it_will_change(device, club):
    page = device(club.olive.user, viewport={"width": 360, "height": 480})
    page.goto(f"{club.url}p/2/honor/")
    page.get_by_role("spinbutton", name="Honor").first.fill("5")
    page.get_by_label("Reason").fill("A painted army.")
    press(page, "Show what will change")
    expect(page.get_by_text("0 → 5").first).to_be_in_viewport()


def test_the_name_that_confirms_a_deletion_is_never_filled_in(device, club):
    page = device(club.olive.user)
    page.goto(f"{club.url}delete/")
    page.get_by_role("textbox").fill("The Marches")
    page.goto(club.url)
    page.goto(f"{club.url}delete/")
    expect(page.get_by_role("textbox")).to_have_value("")
