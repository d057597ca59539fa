"""A page that came with a form's answer keeps its place and its messages, as a loaded one does."""

from playwright.sync_api import expect

from tests.browser import network, steps
from tests.browser.steps import heading, press, tap
from tests.cast import grant


def test_back_opens_a_page_where_it_was_left(device, club, battle):
    club.roll(battle, 0)
    ann = device(club.ann.user)
    steps.go_to_battle(ann)
    ann.get_by_role("button", name="Choose raid").scroll_into_view_if_needed()
    left_at = ann.evaluate("scrollY")
    assert left_at > 300
    press(ann, "Choose raid")
    ann.go_back()
    expect(ann.get_by_role("link", name="Go on with this army")).to_be_in_viewport()
    assert ann.evaluate("scrollY") == left_at


def test_good_news_is_shown_once_on_the_page_of_a_link_that_was_tapped_meanwhile(device, club):
    grant(club, club.ann, 5)
    ann = device(club.ann.user)
    ann.goto(f"{club.url}w/2/advance/")
    with network.posts_held(ann):
        tap(ann, "Buy Esteem 1")
        tap(ann, "Account", "link")
    expect(ann).to_have_url("/account/")
    expect(ann.locator("[data-message].success")).to_contain_text("Esteem 1 is yours")
    ann.reload()
    heading(ann, "account")
    expect(ann.locator("[data-message]")).to_have_count(0)
