from playwright.sync_api import expect

from tests.browser.checks import assert_sound
from tests.notifications.discord_stand_in import TOKEN, Reply


def test_the_organizer_pastes_an_address_and_watches_the_test_arrive(club, device, discord):
    page = device(club.olive.user)
    page.goto(f"{club.url}desk/")
    page.get_by_role("link", name="Discord").click()
    page.get_by_label("Webhook address").fill(discord.address)
    page.get_by_label("Reminders").uncheck()
    assert TOKEN not in page.evaluate("JSON.stringify([sessionStorage, localStorage])")
    assert_sound(page)
    page.get_by_role("button", name="Connect and send a test").dblclick()
    expect(page.get_by_role("heading", name="It works")).to_be_visible()
    expect(page.get_by_label("Reminders")).not_to_be_checked()
    assert len(discord.posts) == 1

    discord.replies = [Reply(404, {"code": 10015})]
    page.get_by_role("button", name="Send a test", exact=True).click()
    expect(page.get_by_role("heading", name="Posting has stopped")).to_be_visible()
    expect(page.get_by_label("Webhook address")).to_be_visible()
    assert_sound(page)
    assert TOKEN not in page.content()
