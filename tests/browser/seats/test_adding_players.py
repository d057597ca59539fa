from playwright.sync_api import expect

from tests.browser.steps import follow, heading, look, press

SHEET = "Thursday league\nName\tEmail\nEve Elm\teve@example.org\nAnn\tann@example.org\nFay Fir\tfay@example.org"


def test_a_sign_up_sheet_is_checked_before_it_is_saved_and_a_mistake_is_deleted(device, club):
    olive = device(club.olive.user)
    olive.goto(f"{club.url}players/")
    olive.get_by_label("Names").fill(SHEET)
    press(olive, "Check the names")
    expect(olive.get_by_label("Player 2")).to_have_value("Fay Fir")
    look(olive, "check-names")
    olive.go_back()
    expect(olive.get_by_label("Names")).to_have_value(SHEET)
    press(olive, "Check the names")
    olive.get_by_role("button", name="Add them").dblclick()
    heading(olive, "Invitations")
    follow(olive, "Back to the players")
    expect(olive.get_by_label("Names")).to_have_value("")
    follow(olive, "Fay Fir")
    follow(olive, "Delete the player")
    look(olive, "delete-seat")
    press(olive, "Delete the player")
    assert [seat.name for seat in club.campaign.seats.filter(number__gt=4)] == ["Eve Elm"]
