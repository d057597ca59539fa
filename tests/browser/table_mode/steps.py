"""What players do in table mode."""

from playwright.sync_api import expect

KNIGHTS = "Defeated a body of knights"
CAMP = "Sacked a camp"


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def camp(page, name):
    return page.get_by_role("region", name=name)


def expect_sent(*pages):
    for page in pages:
        expect(page.locator("#signal")).to_have_text("Up to date.")


def count_turns(page, *numbers):
    for number in numbers:
        press(page, f"Turn {number} done")


def end_battle(page):
    page.get_by_role("link", name="End battle").click()


def double_tap(button):
    """Two touches a moment apart on one spot, whatever has come to lie there."""
    button.hover()
    button.page.mouse.down()
    button.page.mouse.up()
    button.page.wait_for_timeout(120)
    button.page.mouse.down()
    button.page.mouse.up()
