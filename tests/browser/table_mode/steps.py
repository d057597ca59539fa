"""What players do in table mode."""

from playwright.sync_api import expect

from tests.browser import timers

KNIGHTS = "Defeated a body of knights"
CAMP = "Sacked a camp"
LONGEST_REST_MS = 800


def press(scope, name):
    """A deliberate tap, made once the button has rested from the last."""
    button = scope.get_by_role("button", name=name, exact=True)
    timers.skip(button.page, LONGEST_REST_MS)
    button.click()


def camp(page, name):
    return page.get_by_role("region", name=name)


def expect_sent(*pages):
    for page in pages:
        expect(page.locator("#signal")).to_have_text("Up to date.")


def pass_on(sender, receiver):
    """What one phone has sent reaches the other."""
    expect_sent(sender)
    timers.next_poll(receiver)


def count_turns(page, *numbers):
    for number in numbers:
        press(page, f"Turn {number} done")


def end_battle(page):
    page.get_by_role("link", name="End battle").click()


def double_tap(button):
    """Two touches a moment apart on one spot, whatever has come to lie there."""
    button.hover()
    page = button.page
    with timers.stopped(page):
        page.mouse.down()
        page.mouse.up()
        page.wait_for_timeout(120)
        page.mouse.down()
        page.mouse.up()
