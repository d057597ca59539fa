"""Typed work outlasts a reload, Back and a lost signal, and no press on a plain form is lost."""

import pytest
from playwright.sync_api import expect

from tests.browser.network import posts_held
from tests.browser.steps import follow, heading, look, press, tap
from tests.cast import grant

STORY = "Born at *Ashcombe*.\n\nHe wants it back."


def kept_drafts(page):
    return [key for key in page.evaluate("Object.keys(sessionStorage)") if key.startswith("dob-")]


@pytest.fixture(params=["w/2/biography/", "b/1/story/"])
def writing(request, device, club, battle):
    club.reveal(battle)
    page = device(club.ann.user)
    page.goto(club.url)
    page.goto(f"{club.url}{request.param}")
    page.locator("textarea").fill(STORY)
    press(page, "Preview")
    heading(page, "Preview, not yet saved")
    return page


def test_a_previewed_text_outlasts_reload_back_and_no_signal(writing):
    page, form_url = writing, writing.url
    page.reload()
    expect(page.locator("textarea")).to_have_value(STORY)
    expect(page.get_by_text("It is not saved yet.")).to_be_visible()
    look(page, "restored")
    press(page, "Preview")
    heading(page, "Preview, not yet saved")
    page.go_back()
    expect(page.get_by_text("It is not saved yet.")).to_be_visible()
    expect(page.locator("textarea")).to_have_value(STORY)

    page.context.set_offline(True)
    page.locator("button.main").click()
    expect(page.get_by_role("alert")).to_contain_text("Not sent. There is no signal")
    expect(page.locator("textarea")).to_have_value(STORY)
    page.context.set_offline(False)
    page.locator("button.main").click()
    expect(page.get_by_text("He wants it back.")).to_be_visible()
    expect(page).not_to_have_url(form_url)
    assert not kept_drafts(page)


def test_cancel_discards_a_text(writing):
    form_url = writing.url
    follow(writing, "Cancel")
    expect(writing).not_to_have_url(form_url)
    writing.goto(form_url)
    expect(writing.locator("textarea")).to_have_value("")


def test_a_rules_edit_outlasts_more_rows_a_preview_reload_and_back(device, club):
    page = device(club.olive.user)
    page.goto(f"{club.url}rules/domains/feudal-french/")
    page.locator("[name=row-3-cost]").fill("3")
    press(page, "More empty rows")
    added = {"name": "Flemings", "move": "5", "cost": "1", "min": "0", "max": "4"}
    for name, value in added.items():
        page.locator(f"[name=row-14-{name}]").fill(value)
    page.locator("[name=row-14-kind]").select_option("infantry")

    def expect_whole():
        expect(page.locator("[name=row-14-name]")).to_have_value("Flemings")
        expect(page.locator("[name=row-3-cost]")).to_have_value("3")
        expect(page.get_by_text("It is not saved yet.")).to_be_visible()

    page.reload()
    expect_whole()
    for leave in (page.go_back, page.reload):
        press(page, "Preview")
        heading(page, "Preview the change")
        leave()
        expect_whole()
    press(page, "Preview")
    press(page, "Save as version 2")
    expect(page.get_by_text("Saved as version 2")).to_be_visible()
    troops = club.campaign.rules.domain("feudal-french").by_key
    assert (troops["knights"].cost, troops["flemings"].max) == (300, 4)
    assert not kept_drafts(page)


def test_an_import_being_mended_outlasts_a_reload(device, club):
    page = device(club.olive.user)
    page.goto(f"{club.url}rules/import/")
    page.get_by_label("Paste a table").fill("Flemish\nUnit, Cost, Stands\nWarlord, 0, 1\nPikemen, 1, 4-24")
    page.locator("button.main").click()
    heading(page, "Check the import")
    page.locator("[name=row-1-max]").fill("20")
    page.reload()
    expect(page.locator("[name=row-1-name]")).to_have_value("Pikemen")
    expect(page.locator("[name=row-1-max]")).to_have_value("20")


def test_two_purchases_within_one_round_trip_both_count_and_a_double_tap_counts_once(device, club):
    grant(club, club.ann, 20)
    page = device(club.ann.user)
    page.goto(f"{club.url}w/2/advance/")
    with posts_held(page):
        page.get_by_role("button", name="Buy Esteem").dblclick()
        tap(page, "Buy Combat")
    expect(page.get_by_text("is yours.")).to_have_count(2)
    expect(page.locator(".notice.error:visible")).to_have_count(0)
    assert club.honor(club.ann) == (20, 10)


def test_a_correction_edited_after_its_preview_drops_the_old_figures(device, club):
    page = device(club.olive.user)
    page.goto(f"{club.url}p/2/honor/")
    page.get_by_label("Honor", exact=True).fill("5")
    page.get_by_label("Reason").fill("Painted well")
    press(page, "Show what will change")
    heading(page, "What will change")
    page.get_by_label("Honor", exact=True).fill("50")
    expect(page.get_by_role("heading", name="What will change")).to_be_hidden()
    press(page, "Show what will change")
    press(page, "Make this correction")
    assert club.honor(club.ann) == (50, 50)
