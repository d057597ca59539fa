"""The checks that every page goes through do find faults."""

import pytest

from tests.browser.checks import assert_sound
from tests.browser.conftest import PHONE

PAGE = """<!DOCTYPE html><html lang="en"><title>A page</title>
<style>
  body { background: #fff; color: #000; }
  a { color: #666; text-decoration: none; }
  @media (prefers-color-scheme: dark) { body { background: #000; color: #fff; } a { color: #eee; } }
</style>
<main><h1>A page</h1>%s</main>"""
BLACK_BOX = "<div style='position: absolute; width: 100%; height: 5em; margin: 0 -8px; background: #111'></div>"
FAULTS = {
    "<p style='color: #777'>Just too pale</p>": r"(?s)\(light\).*color-contrast",
    "<p style='color: #444'>Too dim by night</p>": r"(?s)\(dark\).*color-contrast",
    "<p style='color: #8884'>See-through ink</p>": "color-contrast",
    "<div style='opacity: .3'><p style='background: #fff; color: #000'>Faded with its card</p></div>": "color-contrast",
    "<p style='background: #444'>On its own background</p>": "color-contrast",
    "<p style='background: #000c'>On a wash</p>": "color-contrast",
    BLACK_BOX + "<p style='position: relative; padding: 1em'>On another’s background</p>": "color-contrast",
    "<input aria-label='Name' value='In a field' style='color: #999; background: #aaa'>": "color-contrast",
    "<p>A sentence with <a href='/'>a link</a> that only its colour marks.</p>": r"(?s)\(dark\).*link-in-text-block",
    "<input>": "label",
    "<p style='width: 400px'>Too wide</p>": "scrolls sideways",
    "<p style='font-size: 13px'>Too small</p>": "small text",
}


def test_each_kind_of_fault_is_found(browser):
    page = browser.new_page(viewport=PHONE)
    page.set_content(PAGE % "<p>Nothing wrong</p>")
    assert_sound(page)
    for fault, complaint in FAULTS.items():
        page.set_content(PAGE % fault)
        with pytest.raises(AssertionError, match=complaint):
            assert_sound(page)
