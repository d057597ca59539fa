from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from campaigns.models import User
from tests.browser.checks import assert_sound
from tests.browser.paper import printed_on
from tests.transfer.seasons import eventful


def last_week():
    """A start that leaves the deadlines ahead, so that the server's clock has nothing to do."""
    return datetime.now(UTC) - timedelta(days=7)


def test_a_campaign_is_downloaded_by_its_organizer_and_imported_by_another(device, tmp_path):
    club = eventful(last_week())
    page = device(club.olive.user)
    page.goto(f"{club.url}downloads/")
    page.get_by_text("Does it all land in one column?").click()
    assert_sound(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Export the campaign").click()
    download.value.save_as(tmp_path / download.value.suggested_filename)

    other = device(User.objects.create_user("importer"))
    other.goto("/import/")
    other.get_by_label("Exported campaign").set_input_files({"name": "a.json", "mimeType": "", "buffer": b"{"})
    other.get_by_role("button", name="Import").click()
    expect(other.get_by_text("damaged or cut short")).to_be_visible()
    assert_sound(other)
    other.get_by_label("Exported campaign").set_input_files(tmp_path / "the-marches.json")
    other.get_by_role("button", name="Import").click()
    expect(other.get_by_text("Imported, with you as Olive")).to_be_visible()


@pytest.mark.sqlite
def test_the_chronicle_reads_and_prints_from_a_file_with_no_network(device, tmp_path):
    club, page = eventful(last_week()), device()
    page.goto(f"{club.url}downloads/")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the chronicle").click()
    saved = tmp_path / download.value.suggested_filename
    download.value.save_as(saved)

    reader, requests = device(offline=True), []
    reader.on("request", lambda request: requests.append(request.url))
    reader.goto(saved.as_uri())
    assert requests == [saved.as_uri()]
    assert_sound(reader)
    printed = " ".join(printed_on(reader, "A4"))
    assert all(name in printed for name in club.campaign.warlords.values_list("name", flat=True))
