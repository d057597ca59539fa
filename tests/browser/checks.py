from axe_playwright_python.base import AxeResults
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.small_text import small_text

expect.set_options(timeout=20_000)
EVERY_RULE = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
# A theme changes nothing but colours.
OF_COLOUR = ["color-contrast", "link-in-text-block"]


def _axe_results(page, rules):
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    options = {"runOnly": rules, "resultTypes": ["violations"], "preload": False}
    return AxeResults(page.evaluate("options => axe.run(options).then(({violations}) => ({violations}))", options))


def assert_sound(page):
    """No axe violation in either theme, no text under 14 px, and nothing wider than the screen."""
    for theme, rules in (("dark", OF_COLOUR), ("light", EVERY_RULE)):
        page.emulate_media(color_scheme=theme, reduced_motion="reduce")
        found = _axe_results(page, rules)
        assert not found.violations_count, f"{page.url} ({theme})\n{found.generate_report()}"
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), f"{page.url} scrolls sideways"
    assert not (small := small_text(page)), f"{page.url} has small text: {small}"
