"""What must hold of every page."""

from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT, AxeResults
from playwright.sync_api import expect

from tests.browser.small_text import small_text
from tests.databases import IS_SECOND_PASS

expect.set_options(timeout=20_000)
EVERY_RULE = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
# A theme changes nothing but colours, which matter to this rule and to that of contrast.
OF_COLOUR = ["link-in-text-block"]

_DOUBTFUL_TEXT = Path(__file__).with_name("doubtful_text.js").read_text()
_VIOLATIONS = """async (runOnly) => {
  const run = async (scope, options) => {
    const results = await axe.run(scope, { resultTypes: ["violations"], preload: false, ...options });
    return results.violations;
  };
  const ofPage = await run(document, { runOnly, rules: { "color-contrast": { enabled: false } } });
  const doubtful = doubtfulText();
  const ofContrast = doubtful.length ? await run(doubtful, { runOnly: ["color-contrast"] }) : [];
  return [...ofPage, ...ofContrast];
}"""


def _axe_results(page, rules):
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"{_DOUBTFUL_TEXT}\n{AXE_SCRIPT}")
    return AxeResults({"violations": page.evaluate(_VIOLATIONS, rules)})


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


def assert_sound(page):
    """No axe violation in either theme, no text under 14 px, and nothing wider than the screen.

    The database has no part in these, so CI's second pass leaves them out.
    """
    page.wait_for_load_state()
    if IS_SECOND_PASS:
        return
    for theme, rules in (("dark", OF_COLOUR), ("light", EVERY_RULE)):
        page.emulate_media(color_scheme=theme, reduced_motion="reduce")
        found = _axe_results(page, rules)
        assert not found.violations_count, f"{page.url} ({theme})\n{found.generate_report()}"
    assert not scrolls_sideways(page), f"{page.url} scrolls sideways"
    assert not (small := small_text(page)), f"{page.url} has small text: {small}"
