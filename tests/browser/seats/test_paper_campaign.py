from playwright.sync_api import expect

from tests.browser.steps import follow, heading, look, press

PLAYERS = ["Olive", "Dan", "Eve", "Fay", "Gil", "Hal", "Ida", "Jon", "Kit", "Lou", "Max", "Ned", "Pam", "Roy"]
ROWS = [f"{name}\tSir {name}\tWelsh\tRaider\tBaron\t1\t{40 - n}\t{n}\t2-1-1" for n, name in enumerate(PLAYERS)]
HEADINGS = "Player\tWarlord\tDomain\tMotivation\tRank\tEsteem\tHonour\tTo spend\tW-D-L"
SHEET = "\n".join(["The Thursday campaign", "", HEADINGS, *ROWS])
COUNT_TAPS = "addEventListener('pointerdown', () => sessionStorage.taps = Number(sessionStorage.taps ?? 0) + 1, true)"


def paste(page, sheet):
    follow(page, "Bring in a paper campaign")
    page.get_by_label("Paste your sheet").click()
    page.keyboard.insert_text(sheet)
    look(page, "paper-sheet")
    press(page, "Check the sheet")


def test_fourteen_warlords_take_four_taps(device, club):
    olive = device(club.olive.user)
    olive.add_init_script(COUNT_TAPS)
    olive.goto(f"{club.url}players/")
    paste(olive, SHEET)
    expect(olive.get_by_label("Round to start from")).to_have_value("5")
    press(olive, "Bring them in")
    heading(olive, "In the campaign")
    assert olive.evaluate("sessionStorage.taps") == "4"
    assert club.campaign.ledger.count() == 14
    olive.goto(f"{club.url}standings/")
    look(olive, "paper-standings")


def test_a_bad_cell_is_mended_in_place_and_a_position_is_corrected_later(device, club):
    olive = device(club.olive.user)
    olive.goto(f"{club.url}players/")
    faulty = SHEET.replace("Sir Dan\tWelsh", "Sir Dan\tWelch").replace("1\t2-1-1", "1\t02/01/2001", 1)
    paste(olive, faulty)
    expect(olive.get_by_role("alert")).to_contain_text("Row 5, cell C5 (Domain)")
    look(olive, "paper-faults")
    olive.go_back()
    expect(olive.get_by_label("Paste your sheet")).to_have_value(faulty)
    press(olive, "Check the sheet")
    olive.get_by_role("combobox", name="Domain").select_option("Welsh")
    olive.get_by_role("textbox", name="Won–drawn–lost").fill("2-1-1")
    olive.get_by_role("button", name="Bring them in").dblclick()
    heading(olive, "In the campaign")
    assert club.campaign.ledger.count() == 14
    follow(olive, "Dan")
    follow(olive, "Correct the starting position")
    olive.get_by_label("Honor earned").fill("60")
    olive.get_by_label("Reason").fill("A battle was missed")
    press(olive, "Show what will change")
    look(olive, "opening-correction")
    press(olive, "Make this correction")
    expect(olive.get_by_text("has been corrected")).to_be_visible()
