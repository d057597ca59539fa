import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_sound
from tests.cast import Club


def on_screen(page, x, y):
    """Where a point of the diagram, in millimeters, is on the screen."""
    script = "(svg, [x, y]) => { const p = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM()); return [p.x, p.y] }"
    return page.locator("#answer svg").evaluate(script, [x, y])


def drag(page, start, end):
    page.mouse.move(*on_screen(page, *start))
    page.mouse.down()
    page.mouse.move(*on_screen(page, *end), steps=3)
    page.mouse.up()


@pytest.mark.sqlite
def test_the_desk_shows_seven_rulings_and_narrows_them_as_you_type(device):
    page = device()
    page.goto("/umpire/")
    expect(page.locator("article svg")).to_have_count(14)
    assert_sound(page)
    page.get_by_label("Search the rulings").fill("warband")
    expect(page.locator("article")).to_have_count(2)
    expect(page.get_by_role("status")).to_contain_text("2 rulings found")


@pytest.mark.sqlite
def test_the_combat_aid_answers_at_once_and_keeps_its_state_in_the_address(device):
    page = device()
    page.goto("/umpire/combat/")
    answer = page.locator("#answer")
    expect(answer).to_contain_text("The loser is destroyed")
    page.get_by_label("Loser", exact=True).select_option("Bows")
    page.get_by_label("giving an overlap").check()
    expect(answer).to_contain_text("need not follow up")
    page.reload()
    expect(answer).to_contain_text("The loser recoils")
    assert_sound(page)


@pytest.mark.sqlite
def test_the_attacker_can_be_dragged_turned_and_tapped_into_place(device):
    page = device(has_touch=True)
    page.goto("/umpire/contact/")
    answer = page.locator("#answer")
    expect(answer).to_contain_text("it may attack the flank")
    drag(page, (70, 30), (30, 20))
    expect(answer).to_contain_text("lies along the defender’s right flank")
    drag(page, (-2, 20), (20, 60))
    expect(answer.get_by_role("img")).to_have_attribute("aria-label", re.compile("turned 180°"))
    page.touchscreen.tap(*on_screen(page, -60, -30))
    expect(answer).to_contain_text("reaches 50 mm ahead")
    page.touchscreen.tap(*on_screen(page, 0, 0))
    expect(answer).to_contain_text("lies along the defender’s front")
    expect(answer).to_contain_text("may not attack the flank")
    assert_sound(page)


@pytest.mark.sqlite
def test_the_about_face_aid_draws_the_move_or_bars_it(device):
    page = device()
    page.goto("/umpire/about-face/")
    page.get_by_label("Move, mm").fill("75")
    expect(page.locator("#answer svg")).to_contain_text("75 mm")
    assert_sound(page)
    page.get_by_label("part of a group").check()
    expect(page.locator("#answer")).to_contain_text("It may not about-face")


@pytest.mark.sqlite
def test_the_depth_aid_says_what_is_wrong_and_then_answers(device):
    page = device()
    page.goto("/umpire/depth/")
    page.get_by_label("Ranks").fill("0")
    expect(page.locator("#answer")).to_contain_text("greater than or equal to 1")
    page.get_by_label("Ranks").fill("4")
    expect(page.locator("#answer")).to_contain_text("1,500 × 24 ft")
    assert_sound(page)


@pytest.mark.sqlite
def test_an_aid_works_without_javascript(device):
    page = device(java_script_enabled=False)
    page.goto("/umpire/contact/")
    page.get_by_label("Back, mm").fill("10")
    page.get_by_role("button", name="Show the answer").click()
    expect(page.locator("#answer")).to_contain_text("reaches 10 mm ahead")


def test_an_organizer_writes_a_ruling_and_finds_it_beside_the_others(device):
    club = Club()
    page = device(club.olive.user)
    page.goto(f"{club.url}umpire/")
    page.get_by_role("link", name="Add a ruling").click()
    page.get_by_label("Title").fill("Rivers")
    page.get_by_label("The ruling").fill("A river guards a flank.")
    page.get_by_role("button", name="Add it").click()
    page.wait_for_url("**/umpire/#ruling-1")
    page.get_by_label("Search the rulings").fill("flank")
    expect(page.locator("article h3")).to_have_text(["Rivers", "A flank attack starts behind the front line"])
    assert_sound(page)
