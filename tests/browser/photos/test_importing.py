from playwright.sync_api import expect

from campaigns.queries.transfer.limits import most_import_bytes
from tests.cast import Club
from tests.photos.samples import post
from tests.transfer.test_pictures import download


def test_a_file_that_is_too_large_is_not_sent_and_another_outlasts_a_refusal(device, tmp_path):
    club = Club()
    post(club.ann, "The ford")
    page = device(club.bob.user)
    page.goto("/import/")
    field = page.get_by_label("Exported campaign")
    with (tmp_path / "huge.zip").open("wb") as huge:
        huge.truncate(most_import_bytes() + 1)
    field.set_input_files(tmp_path / "huge.zip")
    assert "too large for this site" in field.evaluate("(input) => input.validationMessage")

    field.set_input_files({"name": "marches.zip", "mimeType": "application/zip", "buffer": download(club).getvalue()})
    page.get_by_label("Your name in the campaign").fill("Oliver")
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_text("No organizer in this file is called")).to_be_visible()
    page.get_by_label("Your name in the campaign").fill("Olive")
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_text("Imported, with you as Olive.")).to_be_visible()
    expect(page.get_by_role("img", name="The ford")).to_be_visible()
