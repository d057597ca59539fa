"""An organizer takes the values of a new campaign."""

from playwright.sync_api import expect

from tests.browser.steps import follow, look, press


def test_an_organizer_previews_the_newer_values_and_saves_them(device, club):
    page = device(club.olive.user)
    page.goto(f"{club.url}rules/edit/")
    look(page, "editor-with-newer-values")
    follow(page, "Preview the newer values")
    look(page, "newer-values")
    press(page, "Save as version 2")
    page.get_by_text("Show the odds that these rules give").click()
    expect(page.get_by_text("the poorest stance is 5.0% behind")).to_be_visible()
    expect(page.get_by_text("Preview the newer values")).to_have_count(0)
    follow(page, "Deeds")
    expect(page.get_by_text("By stance")).to_have_count(3)
    look(page, "deeds-by-stance")
    page.goto(f"{club.url}rules/")
    look(page, "rules-by-stance")
