"""Reading and changing the page of a round's pairings."""

from tests.browser.steps import answered


def places(page):
    """The warlords in order: neighbours meet, and an odd one at the end is left over."""
    return [name.strip() for name in page.locator(".place .name").all_inner_texts()]


def swap(page, first, second):
    for label in (f"Swap {first}", f"Swap with {second}"):
        page.get_by_role("button", name=label, exact=True).click()
        answered(page)
